// Drops what was made from an image.

import type { ImageSource } from "../loader/protocol";
import { bitmaps } from "./bitmap";
import { freeCopies } from "./copies";
import { leave } from "./textures";

/** For a canvas that has new pixels. It keeps its place on the GPU. */
export function changed(canvas: HTMLCanvasElement): void {
  const bitmap = bitmaps.get(canvas);
  if (!bitmap) return;
  freeCopies(bitmap);
  bitmap.stale = true;
}

export function release(source: ImageSource): void {
  const bitmap = bitmaps.get(source);
  if (!bitmap) return;
  freeCopies(bitmap);
  leave(bitmap);
}
