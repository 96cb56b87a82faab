// The scenes in PixiJS, on WebGL. The page loads PixiJS first.

import type * as Pixi from "pixi.js";
import { gpuHeight, gpuWidth, moveAll, moveAndTurnAll, scatter, timed, type Update, vary } from "./crowd";
import { loadImage } from "./scene";

declare const PIXI: typeof Pixi;

function addSprites(stage: Pixi.Container, texture: Pixi.Texture, count: number) {
  return scatter(count, (x, y) => stage.addChild(new PIXI.Sprite({ texture, x, y, anchor: 0.5 })));
}

const scenes: Record<string, (stage: Pixi.Container, texture: Pixi.Texture, count: number) => Update> = {
  sprites(stage, texture, count) {
    const all = addSprites(stage, texture, count);
    return (seconds) => moveAll(all, seconds);
  },

  turned(stage, texture, count) {
    const all = addSprites(stage, texture, count);
    vary(all);
    return (seconds) => moveAndTurnAll(all, seconds);
  },

  particles(stage, texture, count) {
    const all = scatter(count, (x, y) => new PIXI.Particle({ texture, x, y, anchorX: 0.5, anchorY: 0.5 }));
    vary(all);
    const container = new PIXI.ParticleContainer({ dynamicProperties: { position: true, rotation: true } });
    for (const m of all) container.addParticle(m.body);
    stage.addChild(container);
    return (seconds) => moveAndTurnAll(all, seconds);
  },
};

export async function runPixi(name: string, count: number): Promise<void> {
  const app = new PIXI.Application();
  await app.init({ width: gpuWidth, height: gpuHeight, background: "#fff", preference: "webgl" });
  document.body.append(app.canvas);
  const update = timed(scenes[name](app.stage, PIXI.Texture.from(await loadImage("sprite.png")), count));
  app.ticker.add((ticker) => update(ticker.lastTime + ticker.elapsedMS));
}
