import { newContext, type Scene } from "./scene";

const width = 320;
const height = 180;

/** Sets each pixel of a small picture in each frame, and shows it at twice its size. */
export function pixels(): Scene {
  const image = new ImageData(width, height);
  const words = new Uint32Array(image.data.buffer);
  let tick = 0;
  const update = (): void => {
    tick++;
    for (let y = 0; y < height; y++) {
      const row = y * width;
      const green = (y + tick) & 255;
      for (let x = 0; x < width; x++) {
        words[row + x] = ((x + tick) & 255) | (green << 8) | (((x ^ y) & 255) << 16) | (255 << 24);
      }
    }
  };
  const small = newContext(width, height);
  const draw = (c: CanvasRenderingContext2D): void => {
    small.putImageData(image, 0, 0);
    c.imageSmoothingEnabled = false;
    c.drawImage(small.canvas, 0, 0, 2 * width, 2 * height);
  };
  return { update, draw };
}
