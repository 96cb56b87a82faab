// The map as a Phaser tile map, which culls by itself. The page loads Phaser first.

import { cameraX, cameraY, mapTiles, randomTiles, tileSize } from "./map";
import { height, stepSeconds, width } from "./scene";

// The part that is used here. Phaser's own declarations have errors under our tsc.
declare namespace Phaser {
  const CANVAS: number;
  class Game {
    constructor(config: object);
  }
  class Scene {
    textures: { addImage(key: string, image: HTMLImageElement): void };
    make: { tilemap(config: object): Tilemap };
    cameras: { main: { setScroll(x: number, y: number): void } };
  }
  interface Tilemap {
    addTilesetImage(key: string): object;
    createLayer(index: number, tileset: object): void;
  }
}

export async function runPhaser(): Promise<void> {
  // Phaser's loader needs frames, and the stopwatch is holding them.
  const sheet = Object.assign(new Image(), { src: "tiles.png" });
  await sheet.decode();
  const tiles = randomTiles();
  const data = Array.from({ length: mapTiles }, (_, row) => [...tiles.subarray(row * mapTiles, (row + 1) * mapTiles)]);

  class MapScene extends Phaser.Scene {
    create(): void {
      this.textures.addImage("tiles", sheet);
      const map = this.make.tilemap({ data, tileWidth: tileSize, tileHeight: tileSize });
      map.createLayer(0, map.addTilesetImage("tiles"));
    }

    update(nowMs: number): void {
      const tick = Math.round(nowMs / 1000 / stepSeconds);
      this.cameras.main.setScroll(cameraX(tick), cameraY(tick));
    }
  }

  new Phaser.Game({
    type: Phaser.CANVAS,
    width,
    height,
    backgroundColor: "#fff",
    pixelArt: true,
    banner: false,
    audio: { noAudio: true },
    scene: MapScene,
  });
}
