// Finds the stretches of a draw list that the GPU can draw as one picture.

import * as op from "go:ops";
import { erase, multiply, type Pen } from "./pen";
import type { Region } from "./region";

/**
 * A run is a stretch of images, rectangles, circles and lines, which ends every clip that it begins.
 * One that begins with a Clear is the whole picture so far, and may mix blends. Any other is
 * put on the canvas with one blend, which must be that of all its shapes.
 */
export class Run {
  start = 0;
  end = 0;
  shapes = 0;
  clears = false;
  blend = 0;
  /** Where the next run can begin, which is always past the start. */
  next = 0;

  /** Finds the longest run from an index, at which the pen is as given. No image in it has a side over maxSide. */
  find(w: Float64Array, start: number, pen: Pen, region: Region, maxSide: number): void {
    this.start = this.end = start;
    this.shapes = 0;
    this.clears = w[start] === op.Clear;
    const savedBlends: number[] = [];
    let opaque = this.clears && (w[start + 1] & 255) === 255;
    let blend = pen.blend;
    let lastBlend = -1;
    let lastImage = 0;
    let shapes = 0;
    let insideClip = 0; // the index after the outermost clip that has not ended
    let i = this.clears ? start + 2 : start;

    scan: while (i < w.length) {
      const code = w[i] | 0;
      const at = i + 1;
      let count = 1;
      i = at + op.argCounts[code];
      switch (code) {
        case op.Transform:
        case op.Tint:
        case op.Opacity:
        case op.FillColor:
        case op.StrokeColor:
        case op.LineWidth:
        case op.Smoothing:
        case op.Silhouette:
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
        case op.ImageRegion:
        case op.Sprite:
        case op.SpriteRegion:
          if (w[at] !== lastImage) {
            lastImage = w[at] | 0;
            const bitmap = region.find(lastImage);
            if (bitmap && Math.max(bitmap.width, bitmap.height) > maxSide) break scan;
          }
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
        if (this.clears ? blend === multiply && !opaque : lastBlend >= 0) {
          i = Math.max(this.end, start + (this.clears ? 2 : 0));
          break;
        }
        if (blend === erase) opaque = false;
        this.blend = lastBlend = blend;
      }
      shapes += count;
      if (savedBlends.length === 0) {
        this.end = i;
        this.shapes = shapes;
      }
    }
    this.next = savedBlends.length > 0 ? insideClip : i;
  }
}
