// The scenes in PixiJS, on WebGL. The page loads PixiJS first.

import type * as Pixi from "pixi.js";
import {
  gpuHeight,
  gpuWidth,
  type Mover,
  moveAll,
  moveAndTurnAll,
  scatter,
  spriteSize,
  timed,
  type Update,
  vary,
} from "./crowd";
import { cellOf, loadImage, sheetNames } from "./scene";

declare const PIXI: typeof Pixi;

const half = spriteSize / 2;
let cells: Pixi.Texture[];
let spark: Pixi.Texture;

function newSprite(x: number, y: number, i: number): Pixi.Sprite {
  return new PIXI.Sprite({ texture: cells[cellOf(i)], x, y, anchor: 0.5 });
}

function addSprites(stage: Pixi.Container, count: number) {
  return scatter(count, (x, y, i) => stage.addChild(newSprite(x, y, i)));
}

/** Adds sprites that are each followed by something at their top left corner. That is quicker than a container for each pair. */
function addUnits<T extends Pixi.Container>(
  stage: Pixi.Container,
  count: number,
  make: (i: number) => T,
): [T[], Update] {
  const extras: T[] = [];
  const all: Mover<Pixi.Sprite>[] = scatter(count, (x, y, i) => {
    extras.push(make(i));
    return stage.addChild(newSprite(x, y, i), extras[i]) as Pixi.Sprite;
  });
  const update = (seconds: number): void => {
    moveAll(all, seconds);
    for (let i = 0; i < count; i++) extras[i].position.set(all[i].body.x - half, all[i].body.y - half);
  };
  return [extras, update];
}

function addLabels(stage: Pixi.Container, count: number, look: Pixi.TextStyleOptions) {
  const style = { fontFamily: "sans-serif", fontSize: 12, ...look };
  PIXI.BitmapFont.install({ name: "label", style, chars: "unit 0123456789" });
  const label = { style: { fontFamily: "label", fontSize: 12 }, anchor: { x: 0, y: 1 } };
  return addUnits(stage, count, (i) => new PIXI.BitmapText({ text: `unit ${i}`, ...label }));
}

function polygon(corners: number, dents: number): Pixi.GraphicsContext {
  const points = Array.from({ length: corners }, (_, i) => {
    const [radians, reach] = [(2 * Math.PI * i) / corners, 10 - 3 * Math.abs(Math.sin(dents * (i + 1)))];
    return [reach * Math.cos(radians), reach * Math.sin(radians)];
  });
  return new PIXI.GraphicsContext().poly(points.flat()).fill(0xffffff);
}

function addPolygons(stage: Pixi.Container, count: number, shapeOf: (i: number) => Pixi.GraphicsContext): Update {
  const all = scatter(count, (x, y, i) => stage.addChild(new PIXI.Graphics({ context: shapeOf(i), x, y })));
  vary(all);
  return (seconds) => moveAndTurnAll(all, seconds);
}

const scenes: Record<string, (app: Pixi.Application, count: number) => Update> = {
  sprites({ stage }, count) {
    const all = addSprites(stage, count);
    return (seconds) => moveAll(all, seconds);
  },

  turned({ stage }, count) {
    const all = addSprites(stage, count);
    vary(all);
    return (seconds) => moveAndTurnAll(all, seconds);
  },

  particles({ stage }, count) {
    const textureOf = (i: number): Pixi.Texture => cells[(cellOf(i) % 16) * 3];
    const all = scatter(
      count,
      (x, y, i) => new PIXI.Particle({ texture: textureOf(i), x, y, anchorX: 0.5, anchorY: 0.5 }),
    );
    vary(all);
    const container = new PIXI.ParticleContainer({ dynamicProperties: { position: true, rotation: true } });
    for (const m of all) container.addParticle(m.body);
    stage.addChild(container);
    return (seconds) => moveAndTurnAll(all, seconds);
  },

  labels: ({ stage }, count) => addLabels(stage, count, { fill: "#000" })[1],

  numbers({ stage }, count) {
    const [labels, move] = addLabels(stage, count, {
      fill: "#fff",
      stroke: { color: "#000", width: 2, join: "round" },
    });
    return (seconds, tick) => {
      move(seconds, tick);
      for (let i = 0; i < count; i++) labels[i].text = String((37 * i + tick) % 10_000);
    };
  },

  /** Each bar is built once, as PixiJS's docs advise. */
  bars: ({ stage }, count) =>
    addUnits(stage, count, (i) => new PIXI.Graphics().roundRect(0, -6, 6 + (20 * i) / count, 5, 2).fill(0x208020))[1],

  /** Polygons of one shape share a GraphicsContext, as those docs advise. */
  polygons({ stage }, count) {
    const shapes = [3, 4, 5, 6, 7, 8].map((corners) => polygon(corners, 0));
    return addPolygons(stage, count, (i) => shapes[cellOf(i) % 6]);
  },

  asteroids: ({ stage }, count) => addPolygons(stage, count, (i) => polygon(3 + (cellOf(i) % 6), i + 1)),

  lights({ stage, renderer }, count) {
    const world = addSprites(stage, count / 5);
    const container = new PIXI.Container();
    const light = { texture: spark, anchor: 0.5, blendMode: "add" } as const;
    const lights = scatter(count, (x, y) => container.addChild(new PIXI.Sprite({ x, y, ...light })));
    const target = PIXI.RenderTexture.create({ width: gpuWidth, height: gpuHeight });
    stage.addChild(new PIXI.Sprite({ texture: target, blendMode: "multiply" }));
    return (seconds) => {
      moveAll(world, seconds);
      moveAll(lights, seconds);
      renderer.render({ container, target, clear: true, clearColor: 0x404040 });
    };
  },
};

export async function runPixi(name: string, count: number): Promise<void> {
  const app = new PIXI.Application();
  await app.init({ width: gpuWidth, height: gpuHeight, background: "#fff", preference: "webgl" });
  document.body.append(app.canvas);
  const load = async (key: string): Promise<Pixi.Texture> => PIXI.Texture.from(await loadImage(`${key}.png`));
  const sheets = await Promise.all(sheetNames.map(load));
  const frameOf = (i: number) => new PIXI.Rectangle(spriteSize * Math.floor(i / 3), 0, spriteSize, spriteSize);
  cells = Array.from({ length: 64 }, (_, i) => new PIXI.Texture({ source: sheets[i % 3].source, frame: frameOf(i) }));
  spark = await load("spark");
  const update = timed(scenes[name](app, count));
  app.ticker.add((ticker) => update(ticker.lastTime + ticker.elapsedMS));
}
