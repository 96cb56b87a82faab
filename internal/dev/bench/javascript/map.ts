// A map of 200 × 200 tiles under a camera.

import { height, loadImage, newContext, random, type Scene, width } from "./scene";

export const mapTiles = 200;
export const tileSize = 16;
const mapSize = mapTiles * tileSize;
const kinds = 16;

/** Row by row, each tile's place in tiles.png. */
export function randomTiles(): Uint8Array {
  return Uint8Array.from({ length: mapTiles * mapTiles }, () => random() * kinds);
}

const cameraX = (tick: number): number => (1000 + 3 * tick) % (mapSize - width);
const cameraY = (tick: number): number => (1000 + 2 * tick) % (mapSize - height);

/** Draws the tiles that touch the context's canvas, when its corner is at (left, top) on the map. */
function drawTiles(
  c: CanvasRenderingContext2D,
  sheet: ImageBitmap,
  tiles: Uint8Array,
  left: number,
  top: number,
): void {
  const firstColumn = Math.floor(left / tileSize);
  const endColumn = Math.ceil((left + c.canvas.width) / tileSize);
  const endRow = Math.ceil((top + c.canvas.height) / tileSize);
  c.imageSmoothingEnabled = false;
  for (let row = Math.floor(top / tileSize); row < endRow; row++) {
    const y = row * tileSize - top;
    for (let column = firstColumn; column < endColumn; column++) {
      const sheetX = tiles[row * mapTiles + column] * tileSize;
      c.drawImage(sheet, sheetX, 0, tileSize, tileSize, column * tileSize - left, y, tileSize, tileSize);
    }
  }
}

/** Draws the visible tiles in each frame. The camera rests unless it `scrolls`. */
export async function culledMap(scrolls: boolean): Promise<Scene> {
  const sheet = await loadImage("tiles.png");
  const tiles = randomTiles();
  let tick = 0;
  return {
    update() {
      if (scrolls) tick++;
    },
    draw: (c) => drawTiles(c, sheet, tiles, cameraX(tick), cameraY(tick)),
  };
}

/** Draws the whole map once, and copies the visible part in each frame. */
export async function keptMap(): Promise<Scene> {
  const whole = newContext(mapSize, mapSize);
  drawTiles(whole, await loadImage("tiles.png"), randomTiles(), 0, 0);
  let tick = 0;
  return {
    update() {
      tick++;
    },
    draw(c) {
      c.imageSmoothingEnabled = false;
      c.drawImage(whole.canvas, cameraX(tick), cameraY(tick), width, height, 0, 0, width, height);
    },
  };
}
