// What the renderers keep for each image: its size, and its place on the GPU.

import type { ImageSource, Images } from "../loader/protocol";

export interface Texture {
  handle: WebGLTexture;
  /** For drawing in it. */
  framebuffer?: WebGLFramebuffer;
  /** That of the context which holds it. */
  generation: number;
  /** How many pixels have been given out, and how many of those have come back. */
  taken: number;
  returned: number;
  /** The number of the latest binding that it was in, and its unit there. See buffer.ts. */
  binding: number;
  unit: number;
}

export class Bitmap {
  readonly source: ImageSource;
  readonly width: number;
  readonly height: number;
  /** For a copy, the number of the latest list that drew it. Otherwise 0. */
  usedIn = 0;

  texture?: Texture;
  /** Where it lies in that texture: x, plus y times 65,536. */
  corner = 0;
  /** The texture lacks its pixels. */
  stale = true;
  /** For a layer that the GPU has painted in its texture alone: paints its canvas too. */
  catchUp?: () => void;
  /** Its own pixels were needed, and not only its texture. */
  wasRead = false;

  constructor(source: ImageSource) {
    this.source = source;
    this.width = source.width;
    this.height = source.height;
  }
}

export const bitmaps = new WeakMap<ImageSource, Bitmap>();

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

export function newContext(
  width: number,
  height: number,
  willReadFrequently: boolean,
): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently,
  }) as OffscreenCanvasRenderingContext2D;
}
