// The scenes in Phaser, on WebGL. The page loads Phaser first.

import { gpuHeight, gpuWidth, moveAll, moveAndTurnAll, scatter, spriteSize, timed, type Update, vary } from "./crowd";
import { mapTiles, randomTiles, tileSize } from "./map";
import { cellOf, reseed, sheetNames } from "./scene";

// The part that is used here. Phaser's own declarations have errors under our tsc.
declare namespace Phaser {
  const WEBGL: number;
  const BlendModes: { ADD: number };
  class Game {
    constructor(config: object);
  }
  class Scene {
    textures: { addSpriteSheet(key: string, image: HTMLImageElement, frames: object): void };
    add: {
      image(x: number, y: number, key: string, frame?: number): Image;
      text(x: number, y: number, text: string, style: object): Placed;
      graphics(): Graphics;
      renderTexture(x: number, y: number, width: number, height: number): RenderTexture;
    };
  }
  interface Placed {
    x: number;
    y: number;
    setOrigin(origin: number): this;
    setDisplayOrigin(x: number, y: number): this;
    setPosition(x: number, y: number): this;
  }
  interface Image extends Placed {
    rotation: number;
    tint: number;
    setFrame(frame: number): this;
    setBlendMode(mode: number): this;
  }
  interface Graphics {
    clear(): this;
    fillStyle(color: number): this;
    fillRect(x: number, y: number, width: number, height: number): this;
  }
  interface RenderTexture extends Placed {
    stamp(key: string, frame: number, x: number, y: number): this;
    render(): this;
  }
}

const half = spriteSize / 2;

function sprites({ add }: Phaser.Scene, count: number): Update {
  const all = scatter(count, (x, y, i) => add.image(x, y, sheetNames[cellOf(i) % 3], Math.floor(cellOf(i) / 3)));
  return (seconds) => moveAll(all, seconds);
}

function turned({ add }: Phaser.Scene, count: number): Update {
  const all = scatter(count, (x, y, i) => add.image(x, y, sheetNames[cellOf(i) % 3], Math.floor(cellOf(i) / 3)));
  vary(all);
  return (seconds) => moveAndTurnAll(all, seconds);
}

/** One Graphics has all the health bars, as a bar between each two images would end Phaser's batch. */
function battle({ add }: Phaser.Scene, count: number): Update {
  const ground = add.renderTexture(0, 0, mapTiles * tileSize, mapTiles * tileSize).setOrigin(0);
  randomTiles().forEach((kind, i) => {
    ground.stamp("tiles", kind, ((i % mapTiles) + 0.5) * tileSize, (Math.floor(i / mapTiles) + 0.5) * tileSize);
  });
  ground.render();
  reseed();
  const enemies = scatter(count, (x, y, i) => add.image(x, y, `enemy${i % 3}`));
  const bars = add.graphics();
  const sparks = scatter(count * 1.5, (x, y) => add.image(x, y, "spark").setBlendMode(Phaser.BlendModes.ADD));
  const style = { font: "14px sans-serif", color: "#000" };
  // Phaser leaves 2 pixels more above the letters than Frameloop does.
  const texts = scatter(count / 40, (x, y, i) => add.text(x, y, `label ${i}`, style).setDisplayOrigin(half, half + 2));
  let shownStep = -1;
  return (seconds, tick) => {
    ground.setPosition(-(tick % 1000), -(tick % 1000));
    moveAll(enemies, seconds);
    moveAll(sparks, seconds);
    moveAll(texts, seconds);
    const step = Math.floor(tick / 8);
    bars.clear();
    for (let i = 0; i < enemies.length; i++) {
      const { body } = enemies[i];
      if (step !== shownStep) body.setFrame((i + step) % 4);
      const x = body.x - half;
      const y = body.y - half - 4;
      bars.fillStyle(0x402020).fillRect(x, y, spriteSize, 3);
      bars.fillStyle(0x40c040).fillRect(x, y, 1 + ((i + step) % spriteSize), 3);
    }
    shownStep = step;
  };
}

const scenes: Record<string, (scene: Phaser.Scene, count: number) => Update> = { sprites, turned, battle };

export async function runPhaser(name: string, count: number): Promise<void> {
  // Phaser's loader needs frames, and the stopwatch is holding them.
  const keys = [...sheetNames, "tiles", "enemy0", "enemy1", "enemy2", "spark"];
  const images = keys.map((key) => Object.assign(new Image(), { src: `${key}.png` }));
  await Promise.all(images.map((image) => image.decode()));

  class Scene extends Phaser.Scene {
    #update?: (nowMs: number) => void;

    create(): void {
      for (const [i, key] of keys.entries()) this.textures.addSpriteSheet(key, images[i], { frameWidth: spriteSize });
      this.#update = timed(scenes[name](this, count));
    }

    update(nowMs: number): void {
      this.#update?.(nowMs);
    }
  }

  new Phaser.Game({
    type: Phaser.WEBGL,
    width: gpuWidth,
    height: gpuHeight,
    backgroundColor: "#fff",
    banner: false,
    audio: { noAudio: true },
    scene: Scene,
  });
}
