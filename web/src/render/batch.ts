// Finds the stretches of a draw list that the GPU can draw as one picture.

import * as op from "go:ops";
import type { Images } from "../loader/protocol";
import { packedWords } from "./packed";
import { erase, multiply } from "./pen";
import { quadWords } from "./region";

/**
 * A batch is a stretch of images, rectangles, circles and lines, which ends every clip that it begins.
 * One that begins with a Clear is the whole picture so far, and may mix blends. Any other is
 * put on the canvas with one blend, which must be that of all its shapes.
 */
export interface Batch {
  start: number;
  end: number;
  shapes: number;
  clears: boolean;
  blend: number;
  /** Where the next batch can begin, which is always past the start. */
  next: number;
}

/** Finds the longest batch from an index, at which a blend is in force. No image in it has a side over maxSide. */
export function findBatch(w: Float64Array, start: number, blend: number, images: Images, maxSide: number): Batch {
  const batch = { start, end: start, shapes: 0, clears: w[start] === op.Clear, blend, next: 0 };
  const savedBlends: number[] = [];
  let opaque = batch.clears && (w[start + 1] & 255) === 255;
  let lastBlend = -1;
  let shapes = 0;
  let insideClip = 0; // the index after the outermost clip that has not ended
  let i = batch.clears ? start + 2 : start;

  scan: while (i < w.length) {
    const code = w[i] | 0;
    const at = i + 1;
    let count = 1;
    i = at + op.argCounts[code];
    switch (code) {
      case op.Transform:
      case op.Opacity:
      case op.FillColor:
      case op.StrokeColor:
      case op.LineWidth:
        continue;
      case op.Blend:
        blend = w[at] | 0;
        continue;
      case op.ClipRect:
        if (savedBlends.push(blend) === 1) insideClip = i;
        continue;
      case op.Unclip:
        if (savedBlends.length === 0) break scan;
        blend = savedBlends.pop() ?? blend;
        count = 0;
        break;
      case op.Images:
      case op.Sprites: {
        const image = images.get(w[at] | 0);
        count = w[i - 1] | 0;
        i += count * (code === op.Images ? quadWords : packedWords);
        if (image && Math.max(image.width, image.height) > maxSide) break scan;
        break;
      }
      case op.FillRect:
        count = w[at] | 0;
        i += 4 * count;
        break;
      case op.StrokeRect:
      case op.FillCircle:
      case op.StrokeCircle:
      case op.Line:
        break;
      case op.DefineString:
        i += w[at + 1] | 0;
        break scan;
      case op.Clear:
        i = at - 1;
        break scan;
      default:
        break scan;
    }
    if (count > 0 && blend !== lastBlend) {
      // WebGL can multiply only an opaque picture by a shape.
      if (batch.clears ? blend === multiply && !opaque : lastBlend >= 0) {
        i = Math.max(batch.end, start + (batch.clears ? 2 : 0));
        break;
      }
      if (blend === erase) opaque = false;
      batch.blend = lastBlend = blend;
    }
    shapes += count;
    if (savedBlends.length === 0) {
      batch.end = i;
      batch.shapes = shapes;
    }
  }
  batch.next = savedBlends.length > 0 ? insideClip : i;
  return batch;
}
