// Copies of parts of one image: cut out, halved or recoloured. Each is made at its first use.

import { Bitmap } from "./bitmap";
import type { Region } from "./region";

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

interface Copy {
  bitmap: Bitmap;
  x: number;
  y: number;
  width: number;
  height: number;
  halvings: number;
  colors: number;
  usedIn: number;
}

export class Copies {
  /** How many more pixels may be tinted. See image2d.ts. */
  tintBudget = 1 << 18;

  readonly #original: Bitmap;
  readonly #byHash = new Map<number, Copy[]>();
  #pixels = 0;
  #pixelsInUse = 0; // at the latest trim
  #latestList = 0;

  constructor(original: Bitmap) {
    this.#original = original;
  }

  /** Returns a copy if it has been made. */
  find(r: Region, colors: number, halvingsX = r.halvingsX, halvingsY = r.halvingsY): Bitmap | undefined {
    if (this.#latestList !== list) this.#trim();
    const halvings = 16 * halvingsX + halvingsY;
    for (const c of this.#byHash.get(hash(r, halvings, colors)) ?? none) {
      const samePart = c.x === r.x && c.y === r.y && c.width === r.width && c.height === r.height;
      if (samePart && c.halvings === halvings && c.colors === colors) {
        c.usedIn = list;
        return c.bitmap;
      }
    }
    return undefined;
  }

  /** Returns a copy, or the original if that is all that is asked for. */
  get(r: Region, colors: number, halvingsX = r.halvingsX, halvingsY = r.halvingsY): Bitmap {
    const halvings = 16 * halvingsX + halvingsY;
    if (halvings === 0 && colors === ownColors && r.whole) return this.#original;
    const found = this.find(r, colors, halvingsX, halvingsY);
    if (found) return found;

    const bitmap = new Bitmap(this.#make(r, colors, halvingsX, halvingsY).canvas.transferToImageBitmap(), true);
    const copy = { bitmap, x: r.x, y: r.y, width: r.width, height: r.height, halvings, colors, usedIn: list };
    const key = hash(r, halvings, colors);
    this.#byHash.set(key, [...(this.#byHash.get(key) ?? none), copy]);
    this.#pixels += pixelsOf(copy);
    return bitmap;
  }

  #make(r: Region, colors: number, halvingsX: number, halvingsY: number): OffscreenCanvasRenderingContext2D {
    const canvas = new OffscreenCanvas(Math.ceil(r.width / 2 ** halvingsX), Math.ceil(r.height / 2 ** halvingsY));
    const context = canvas.getContext("2d", { willReadFrequently: colors !== ownColors });
    if (!context) throw new Error("The browser has no memory for a copy of an image. Use fewer or smaller images.");
    if (halvingsX + halvingsY === 0) {
      context.drawImage(this.#original.source, -r.x, -r.y);
    } else {
      // From a copy, so that no neighbour is blended in. One halving at a time gives the mean of all pixels.
      const step = colors === ownColors ? 1 : 0;
      const larger = this.get(r, ownColors, Math.max(0, halvingsX - step), Math.max(0, halvingsY - step));
      context.drawImage(larger.source, 0, 0, canvas.width, canvas.height);
    }
    if (colors !== ownColors) recolor(context, colors);
    return context;
  }

  free(usedBefore = Number.POSITIVE_INFINITY): void {
    for (const [key, copies] of this.#byHash) {
      const kept = copies.filter((copy) => copy.usedIn >= usedBefore);
      for (const copy of copies) {
        if (kept.includes(copy)) continue;
        copy.bitmap.free();
        (copy.bitmap.source as ImageBitmap).close();
        this.#pixels -= pixelsOf(copy);
      }
      if (kept.length > 0) this.#byHash.set(key, kept);
      else this.#byHash.delete(key);
    }
  }

  /** Runs before a list's first use of a copy, and keeps those of the last list that used any. */
  #trim(): void {
    const { width, height } = this.#original;
    if (this.#pixels > 2 * Math.max(width * height, this.#pixelsInUse) + sparePixels) {
      this.free(this.#latestList);
      this.#pixelsInUse = this.#pixels;
    }
    this.#latestList = list;
  }
}

const none: Copy[] = [];

function pixelsOf({ bitmap }: Copy): number {
  return Math.max(leastPixels, bitmap.width * bitmap.height);
}

/** Fits in a small integer, which is a quick key. */
function hash({ x, y, width, height }: Region, halvings: number, colors: number): number {
  const place = Math.imul(x | (y << 16), 0x9e3779b1) ^ Math.imul(width | (height << 16), 0x85ebca6b);
  return (place ^ Math.imul(colors ^ (halvings << 24), 0xc2b2ae35)) >> 2;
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
