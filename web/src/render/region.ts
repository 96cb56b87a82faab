// The part of an image that is being drawn. Lists are played one at a time, so one set of variables serves for all.

import * as op from "go:ops";
import { type Bitmap, bitmapOf } from "./bitmap";
import { generation } from "./gl";
import type { List } from "./list";

export let bitmap: Bitmap;
export let x = 0;
export let y = 0;
export let width = 0;
export let height = 0;
export let smooth = true;
export let silhouette = false;
/** How often to halve each side before it is drawn. */
export let halvingsX = 0;
export let halvingsY = 0;

/** Reads a source, or the first arguments of an Image, and returns false if its image is not there. */
export function read({ w, images }: List, at: number, needsPixels: boolean): boolean {
  const found = bitmapOf(images, w[at] | 0);
  if (!found) return false;
  if (needsPixels || found.texture?.generation !== generation) found.catchUp?.();
  found.wasRead ||= needsPixels;
  const flags = w[at + 5];
  bitmap = found;
  x = w[at + 1] | 0;
  y = w[at + 2] | 0;
  width = flags & op.cropped ? w[at + 3] | 0 : found.width;
  height = flags & op.cropped ? w[at + 4] | 0 : found.height;
  smooth = !(flags & op.pixelated);
  silhouette = !!(flags & op.silhouette);
  return true;
}

export function isWhole(): boolean {
  return width === bitmap.width && height === bitmap.height;
}

/**
 * Chooses the halvings for the quad at an index, and says whether there are any. internal/canvas/sources.go does the same.
 * Smoothing blends only neighbours, so below half its size it would skip pixels, and lines would break up.
 */
export function chooseHalvings(w: Float64Array, at: number): boolean {
  halvingsX = halvings(width, w, at + 2);
  halvingsY = halvings(height, w, at + 4);
  return halvingsX + halvingsY > 0;
}

/** Counts how often a side must be halved until it is at most twice as long as the vector at an index, or is one pixel. */
function halvings(side: number, w: Float64Array, at: number): number {
  const mostSquared = 4.004 * (w[at] * w[at] + w[at + 1] * w[at + 1]); // with room for rounding, so that just half needs none
  let count = 0;
  for (; smooth && side > 1 && side * side > mostSquared; side /= 2) count++;
  return count;
}
