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
      // Each case steps by a constant. With op.argCounts, the processor could not read ahead.
      const code = w[i] | 0;
      const at = i + 1;
      let count = 1;
      let image = lastImage;
      switch (code) {
        case op.Transform:
          i = at + 6;
          continue;
        case op.Tint:
        case op.Opacity:
        case op.FillColor:
        case op.StrokeColor:
        case op.LineWidth:
        case op.Smoothing:
        case op.Silhouette:
          i = at + 1;
          continue;
        case op.Blend:
          i = at + 1;
          blend = w[at] | 0;
          continue;
        case op.ClipRect:
          i = at + 4;
          if (savedBlends.push(blend) === 1) insideClip = i;
          continue;
        case op.Unclip:
          i = at;
          if (savedBlends.length === 0) break scan;
          blend = savedBlends.pop() ?? blend;
          count = 0;
          break;
        case op.Image:
          i = at + 5;
          image = w[at] | 0;
          break;
        case op.ImageRegion:
          i = at + 9;
          image = w[at] | 0;
          break;
        case op.Sprite:
          i = at + 6;
          image = w[at] | 0;
          break;
        case op.SpriteRegion:
          i = at + 10;
          image = w[at] | 0;
          break;
        case op.FillRect:
          count = w[at] | 0;
          i = at + 1 + 4 * count;
          break;
        case op.FillCircle:
        case op.StrokeCircle:
          i = at + 3;
          break;
        case op.StrokeRect:
        case op.Line:
          i = at + 4;
          break;
        case op.Clear:
          break scan;
        default:
          i = at + op.argCounts[code] + (code === op.DefineString ? w[at + 1] | 0 : 0);
          break scan;
      }
      if (image !== lastImage) {
        lastImage = image;
        const bitmap = region.find(image);
        if (bitmap && Math.max(bitmap.width, bitmap.height) > maxSide) break;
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
