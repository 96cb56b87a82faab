// What the renderers keep for each image: its size, its copies, and its place on the GPU.

import type { ImageSource, Images } from "../loader/protocol";
import { Copies } from "./copies";
import { leave, type Texture } from "./textures";

export class Bitmap {
  readonly source: ImageSource;
  readonly width: number;
  readonly height: number;
  copies = new Copies();
  /** For a copy, the number of the latest list that drew it. Otherwise 0. */
  usedIn = 0;

  texture?: Texture;
  /** Where it lies in that texture: x, plus y times 65,536. */
  corner = 0;
  /** The texture lacks its pixels. */
  stale = true;

  constructor(source: ImageSource) {
    this.source = source;
    this.width = source.width;
    this.height = source.height;
  }

  /** Drops what was made from the pixels that a canvas had before. */
  changed(): void {
    this.copies.free();
    this.copies = new Copies();
    this.stale = true;
  }

  free(): void {
    this.changed();
    if (this.texture) leave(this.texture);
    this.texture = undefined;
  }
}

const bitmaps = new WeakMap<ImageSource, Bitmap>();

/** Returns nothing for an image that is not decoded yet, or has been freed. */
export function bitmapOf(images: Images, id: number): Bitmap | undefined {
  const source = images.get(id);
  if (!source) return undefined;
  let bitmap = bitmaps.get(source);
  if (!bitmap) {
    bitmap = new Bitmap(source);
    bitmaps.set(source, bitmap);
  }
  return bitmap;
}

export function changed(canvas: HTMLCanvasElement): void {
  bitmaps.get(canvas)?.changed();
}

export function release(source: ImageSource): void {
  bitmaps.get(source)?.free();
}
