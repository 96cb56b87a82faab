// Copies of parts of one image: cut out, halved or recoloured. Each is of the current region, and is made at its first use.

import { Bitmap, newContext } from "./bitmap";
import * as region from "./region";
import { leave } from "./textures";

/** The colours of a copy are 0xRRGGBB to multiply by, plus this bit if all are taken as white first. */
export const silhouetteBit = 1 << 24;
export const ownColors = 0xffffff;

/** Unused copies are freed once all have this many pixels more than twice the image's. */
const sparePixels = 1 << 19;
/** A small copy takes about as much memory as one of this many pixels. */
const leastPixels = 256;

/** The number of the list that is being played, on any canvas. */
let list = 0;

export function beginList(): void {
  list++;
}

const byOriginal = new WeakMap<Bitmap, Copies>();

export function copiesOf(original: Bitmap): Copies {
  let copies = byOriginal.get(original);
  if (!copies) {
    copies = new Copies();
    byOriginal.set(original, copies);
  }
  return copies;
}

export function freeCopies(original: Bitmap): void {
  byOriginal.get(original)?.free();
  byOriginal.delete(original);
}

class Copies {
  /** How many more pixels may be tinted. See image2d.ts. */
  tintBudget = 1 << 18;

  readonly #byKey = new Map<number, Bitmap>();
  #pixels = 0;
  #pixelsInUse = 0; // at the latest trim
  #latestList = 0;

  /** Returns a copy if it has been made. */
  find(colors: number, halvingsX = region.halvingsX, halvingsY = region.halvingsY): Bitmap | undefined {
    if (this.#latestList !== list) this.#trim();
    const copy = this.#byKey.get(keyOf(colors, halvingsX, halvingsY));
    if (copy) copy.usedIn = list;
    return copy;
  }

  /** Returns a copy, or the original if that is all that is asked for. */
  get(colors: number, halvingsX = region.halvingsX, halvingsY = region.halvingsY): Bitmap {
    const halved = halvingsX + halvingsY > 0;
    const recolored = colors !== ownColors;
    const found = halved || recolored || !region.isWhole() ? this.find(colors, halvingsX, halvingsY) : region.bitmap;
    if (found) return found;

    const [width, height] = [Math.ceil(region.width / 2 ** halvingsX), Math.ceil(region.height / 2 ** halvingsY)];
    // A reset of the GPU empties an accelerated copy. That does no harm only for a layer, which is then painted again.
    const inSoftware = recolored || !("getContext" in region.bitmap.source);
    const context = newContext(width, height, inSoftware);
    if (halved) {
      // From a copy, so that no neighbour is blended in. One halving at a time gives the mean of all pixels.
      const step = recolored ? 0 : 1;
      const larger = this.get(ownColors, Math.max(0, halvingsX - step), Math.max(0, halvingsY - step));
      context.drawImage(larger.source, 0, 0, width, height);
    } else {
      context.drawImage(region.bitmap.source, -region.x, -region.y);
    }
    if (recolored) recolor(context, colors);

    const copy = new Bitmap(context.canvas.transferToImageBitmap());
    copy.usedIn = list;
    this.#byKey.set(keyOf(colors, halvingsX, halvingsY), copy);
    this.#pixels += pixelsOf(copy);
    return copy;
  }

  free(usedBefore = list + 1): void {
    for (const [key, copy] of this.#byKey) {
      if (copy.usedIn >= usedBefore) continue;
      this.#byKey.delete(key);
      this.#pixels -= pixelsOf(copy);
      leave(copy);
      (copy.source as ImageBitmap).close();
    }
  }

  /** Runs before a list's first use of a copy, and keeps those of the last list that used any. */
  #trim(): void {
    if (this.#pixels > 2 * Math.max(pixelsOf(region.bitmap), this.#pixelsInUse) + sparePixels) {
      this.free(this.#latestList);
      this.#pixelsInUse = this.#pixels;
    }
    this.#latestList = list;
  }
}

function pixelsOf({ width, height }: Bitmap): number {
  return Math.max(leastPixels, width * height);
}

/** A hash of 53 bits, so two of a few thousand copies share one about once in a billion games. */
function keyOf(colors: number, halvingsX: number, halvingsY: number): number {
  const place = region.x | (region.y << 16);
  const size = region.width | (region.height << 16);
  const look = colors ^ (halvingsX << 25) ^ (halvingsY << 28);
  return mix(mix(mix(place) ^ size) ^ look) * 2 ** 21 + (mix(mix(mix(look) ^ place) ^ size ^ halvingsX) >>> 11);
}

function mix(word: number): number {
  const product = Math.imul(word ^ (word >>> 15), 0x9e3779b1);
  return product ^ (product >>> 13);
}

/** The context's own "multiply" would give half-transparent pixels some of the tint's colour. */
function recolor(context: OffscreenCanvasRenderingContext2D, colors: number): void {
  const image = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const bytes = image.data;
  const whitened = colors & silhouetteBit ? 255 : 0;
  for (let channel = 0; channel < 3; channel++) {
    const factor = ((colors >> (16 - 8 * channel)) & 255) / 255;
    for (let i = channel; i < bytes.length; i += 4) bytes[i] = (bytes[i] | whitened) * factor;
  }
  context.putImageData(image, 0, 0);
}
