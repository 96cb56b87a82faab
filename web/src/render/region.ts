// The part of an image that an operation draws.

import type { Images } from "../loader/protocol";
import { type Bitmap, bitmapOf } from "./bitmap";

/** One object serves for each image in turn, so that a frame allocates nothing. */
export class Region {
  bitmap!: Bitmap;
  /** The part that lies inside the image, in its pixels. */
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  /** Where that part begins in the region that was asked for, and how much of it it takes, each from 0 to 1. */
  insetX = 0;
  insetY = 0;
  shareX = 1;
  shareY = 1;
  /** How often to halve each side before it is drawn. */
  halvingsX = 0;
  halvingsY = 0;

  readonly #images: Images;
  #id = 0; // which no image has
  #found?: Bitmap;
  #cropped = true;

  constructor(images: Images) {
    this.#images = images;
  }

  /** Reads an image's ID at an index and, if cropped, the region after it. Returns false if there is nothing to draw. */
  read(w: Float64Array, at: number, cropped: boolean): boolean {
    const bitmap = this.find(w[at] | 0);
    if (!bitmap) return false;
    this.halvingsX = this.halvingsY = 0;
    if (!cropped && !this.#cropped && bitmap === this.bitmap) return true;
    this.bitmap = bitmap;
    this.#cropped = cropped;
    const x = cropped ? w[at + 1] | 0 : 0;
    const y = cropped ? w[at + 2] | 0 : 0;
    const width = cropped ? w[at + 3] | 0 : bitmap.width;
    const height = cropped ? w[at + 4] | 0 : bitmap.height;
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
    this.insetX = this.insetY = 0;
    this.shareX = this.shareY = 1;
    const inside = x >= 0 && y >= 0 && x + width <= bitmap.width && y + height <= bitmap.height;
    return (inside && width > 0 && height > 0) || this.#crop();
  }

  find(id: number): Bitmap | undefined {
    if (id !== this.#id) {
      this.#id = id;
      this.#found = bitmapOf(this.#images, id);
    }
    return this.#found;
  }

  /** Call before each list, as images may have come or gone. */
  forget(): void {
    this.#id = 0;
    this.#found = undefined;
  }

  get whole(): boolean {
    return this.width === this.bitmap.width && this.height === this.bitmap.height;
  }

  /**
   * Chooses the halvings for a smoothed region that covers so many pixels, given as squares, and says whether there are any.
   * Smoothing blends only neighbours, so below half its size it would skip pixels, and lines would break up.
   */
  shrinksTo(widthSquared: number, heightSquared: number): boolean {
    if (!(4 * widthSquared < this.width * this.width || 4 * heightSquared < this.height * this.height)) return false;
    this.halvingsX = halvings(this.width, widthSquared);
    this.halvingsY = halvings(this.height, heightSquared);
    return this.halvingsX + this.halvingsY > 0;
  }

  /** As a 2D context does: a negative size only moves the region, and what lies outside the image is left out. */
  #crop(): boolean {
    const { x, y, width, height, bitmap } = this;
    const [left, top] = [Math.min(x, x + width), Math.min(y, y + height)];
    this.x = Math.max(0, left);
    this.y = Math.max(0, top);
    this.width = Math.min(left + Math.abs(width), bitmap.width) - this.x;
    this.height = Math.min(top + Math.abs(height), bitmap.height) - this.y;
    this.insetX = (this.x - left) / Math.abs(width);
    this.insetY = (this.y - top) / Math.abs(height);
    this.shareX = this.width / Math.abs(width);
    this.shareY = this.height / Math.abs(height);
    return this.width > 0 && this.height > 0;
  }
}

/** Counts how often a side must be halved until it is no more than twice as long as it is drawn, or is one pixel. */
function halvings(side: number, drawnSquared: number): number {
  const rounding = 1.001; // so that just half the size needs none
  let count = 0;
  for (; side > 1 && side * side > 4 * rounding * drawnSquared; side /= 2) count++;
  return count;
}
