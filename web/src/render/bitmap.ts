// What the renderers keep for each image: its size, its copies, and its place on the GPU.

import type { ImageSource, Images } from "../loader/protocol";
import { Copies } from "./copies";
import type { Placement } from "./textures";

export class Bitmap {
  readonly source: ImageSource;
  readonly width: number;
  readonly height: number;
  /** Whether it was made from another image. */
  readonly isCopy: boolean;
  placement?: Placement;
  #copies?: Copies;

  constructor(source: ImageSource, isCopy = false) {
    this.source = source;
    this.isCopy = isCopy;
    this.width = source.width;
    this.height = source.height;
  }

  get copies(): Copies {
    this.#copies ??= new Copies(this);
    return this.#copies;
  }

  /** Drops what was made from the pixels that a canvas had before. */
  changed(): void {
    this.#copies?.free();
    this.#copies = undefined;
    if (this.placement) this.placement.stale = true;
  }

  free(): void {
    this.changed();
    this.placement?.texture.leave();
    this.placement = undefined;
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
