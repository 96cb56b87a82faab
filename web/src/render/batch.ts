// Finds the stretches of a draw list that the GPU can draw as one picture.

import * as op from "go:ops";
import type { List } from "./list";
import { erase, multiply } from "./pen";
import type { Stamps } from "./stamps";

/** A new stamp has a price, in shapes. A batch takes it only if so many others follow, and ends once it owes more than this. */
const maxDebt = 1000;

/**
 * A batch is a stretch of shapes that the GPU can draw, which ends every clip that it begins.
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
export function findBatch(list: List, start: number, blend: number, stamps: Stamps, maxSide: number): Batch {
  const { w, end } = list;
  const batch = { start, end: start, shapes: 0, clears: w[start] === op.Clear, blend, next: 0 };
  const savedBlends: number[] = [];
  let opaque = batch.clears && (w[start + 1] & 255) === 255;
  let lastBlend = -1;
  let shapes = 0;
  let debt = 0;
  let insideClip = 0; // the index after the outermost clip that has not ended
  let i = batch.clears ? start + 2 : start;
  let afterShape = i;

  scan: while (i < end) {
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
      case op.Anchor:
        continue;
      case op.Font:
        i = list.afterString(i - 1);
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
      case op.Image:
        if (list.sideAt(at) > maxSide) break scan;
        break;
      case op.Sprites:
        count = w[at] | 0;
        i += count * op.spriteWords;
        if (maxSide < op.maxSourceSide && list.showsOver(maxSide, at + 1, i)) break scan;
        break;
      case op.Text:
      case op.StrokeText:
        i = list.afterString(i - 1);
        debt += stamps.priceOf(w, at + 2);
        break;
      case op.Figure:
        i += w[at] | 0;
        debt += stamps.priceOf(w, at + 1);
        break;
      case op.Repeats:
        count = w[at] | 0;
        i += count * op.spriteWords;
        if (stamps.allRecur) break;
        for (let k = at + 1; k < i; k += op.spriteWords) debt += stamps.priceOf(w, list.sourceOf(k) + 1);
        break;
      case op.Rounded:
        i += w[at] | 0;
        break;
      case op.FillRect:
        count = w[at] | 0;
        i += 4 * count;
        break;
      case op.StrokeRect:
      case op.FillCircle:
      case op.StrokeCircle:
      case op.Line:
        break;
      case op.Clear:
        i = at - 1;
        break scan;
      case op.Overlay:
        i = end;
        break scan;
      default:
        break scan;
    }
    if (debt - count >= maxDebt) break;
    if (count > 0 && blend !== lastBlend) {
      // WebGL can multiply only an opaque picture by a shape.
      if (batch.clears ? blend === multiply && !opaque : lastBlend >= 0) {
        i = afterShape;
        break;
      }
      if (blend === erase) opaque = false;
      batch.blend = lastBlend = blend;
    }
    shapes += count;
    debt = debt > count ? debt - count : 0;
    afterShape = i;
    if (savedBlends.length === 0 && debt === 0) {
      batch.end = i;
      batch.shapes = shapes;
    }
  }
  batch.next = savedBlends.length > 0 ? insideClip : i;
  return batch;
}
