// Turns the operations of a batch into instances.

import * as op from "go:ops";
import type { Batch } from "./batch";
import * as buffer from "./buffer";
import { floats, integers } from "./buffer";
import { addFigure, addRepeats } from "./figures";
import type { List } from "./list";
import { add, erase, multiply, normal, type Pen, screen } from "./pen";
import * as program from "./program";
import { addImage, addSprites } from "./sprites";
import type { Box, Stamps } from "./stamps";
import { addText } from "./texts";

/** Stands for the code of each rectangle of a FillRect, as the list gives those none. */
const nextRectangle = -1;

/** Draws a batch on a cleared picture of some size, and leaves the pen as the batch does. Returns false if it gives up. */
export function drawBatch(list: List, batch: Batch, pen: Pen, stamps: Stamps, whole: Box): boolean {
  const { w } = list;
  const { end } = batch;
  const saved: [Pen, Box][] = [];
  let clip = whole;
  buffer.setClip(clip);
  let blendFlags = setBlend(batch, pen);
  let rectangles = 0; // that are left of a FillRect

  for (let i = batch.clears ? batch.start + 2 : batch.start; i < end; ) {
    const code = rectangles > 0 ? nextRectangle : w[i++] | 0;
    // The shape in the pen's units: its centre, and the vectors from there to two of its sides.
    let x: number;
    let y: number;
    let ux: number;
    let uy = 0;
    let vx = 0;
    let vy: number;
    let color = pen.fill;
    let kind = program.rectangle;
    let holeX = 0;
    let holeY = 0;
    let radius = 0;

    switch (code) {
      case op.Sprites: {
        const first = i + 1;
        i = first + op.spriteWords * (w[i] | 0);
        addSprites(list, first, i, blendFlags);
        continue;
      }
      case op.Image:
        if (!addImage(list, i, blendFlags)) return false;
        i += op.argCounts[code];
        continue;
      case op.Text:
      case op.StrokeText:
        if (!addText(list, i, pen, clip, stamps, code === op.StrokeText, blendFlags)) return false;
        i = list.afterString(i + 4);
        continue;
      case op.Figure:
        if (!addFigure(list, i, pen, stamps, blendFlags)) return false;
        i += op.argCounts[code] + (w[i] | 0);
        continue;
      case op.Repeats: {
        const first = i + 1;
        i = first + op.spriteWords * (w[i] | 0);
        if (!addRepeats(list, first, i, stamps, blendFlags)) return false;
        continue;
      }
      case op.Rounded: {
        ux = w[i + 3] / 2;
        vy = w[i + 4] / 2;
        x = w[i + 1] + ux;
        y = w[i + 2] + vy;
        radius = w[i + 5];
        i += op.argCounts[code] + (w[i] | 0);
        if (w[i - 1] === op.Fill) break;
        const reach = pen.lineWidth / 2;
        ux += reach;
        vy += reach;
        radius &&= radius + reach;
        holeX = Math.max(0, 1 - pen.lineWidth / ux);
        holeY = Math.max(0, 1 - pen.lineWidth / vy);
        color = pen.stroke;
        break;
      }
      case nextRectangle:
        ux = w[i + 2] / 2;
        vy = w[i + 3] / 2;
        x = w[i] + ux;
        y = w[i + 1] + vy;
        i += 4;
        rectangles--;
        break;
      case op.StrokeRect: {
        const halfWidth = Math.abs(w[i + 2]) / 2;
        const halfHeight = Math.abs(w[i + 3]) / 2;
        const reach = pen.lineWidth / 2;
        // One with no width or no height is a line, which has no corners.
        ux = halfHeight ? halfWidth + reach : halfWidth;
        vy = halfWidth ? halfHeight + reach : halfHeight;
        x = w[i] + w[i + 2] / 2;
        y = w[i + 1] + w[i + 3] / 2;
        i += 4;
        holeX = Math.max(0, halfWidth - reach) / ux;
        holeY = Math.max(0, halfHeight - reach) / vy;
        color = pen.stroke;
        break;
      }
      case op.FillCircle:
      case op.StrokeCircle:
        x = w[i++];
        y = w[i++];
        ux = vy = w[i++];
        kind = program.circle;
        if (code === op.StrokeCircle) {
          ux = vy += pen.lineWidth / 2;
          holeX = Math.max(0, 1 - pen.lineWidth / ux);
          color = pen.stroke;
        }
        break;
      case op.Line: {
        ux = (w[i + 2] - w[i]) / 2;
        uy = (w[i + 3] - w[i + 1]) / 2;
        x = w[i] + ux;
        y = w[i + 1] + uy;
        i += 4;
        const across = pen.lineWidth / 2 / Math.sqrt(ux * ux + uy * uy);
        vx = -uy * across;
        vy = ux * across;
        color = pen.stroke;
        break;
      }

      case op.FillRect:
        rectangles = w[i++] | 0;
        continue;
      case op.Transform:
        pen.readTransform(w, i);
        i += 6;
        continue;
      case op.Opacity:
        pen.opacity = w[i++];
        continue;
      case op.FillColor:
        pen.fill = w[i++] | 0;
        continue;
      case op.StrokeColor:
        pen.stroke = w[i++] | 0;
        continue;
      case op.LineWidth:
        pen.lineWidth = w[i++];
        continue;
      case op.Font:
        pen.fontAt = i;
        i = list.afterString(i + 1);
        continue;
      case op.Anchor:
        pen.align = w[i++] | 0;
        pen.baseline = w[i++] | 0;
        continue;
      case op.Blend:
        pen.setBlend(w[i++] | 0);
        blendFlags = setBlend(batch, pen);
        continue;
      case op.ClipRect:
        saved.push([pen.copy(), clip]);
        clip = narrow(clip, pen, w, i);
        buffer.setClip(clip);
        i += 4;
        continue;
      default: {
        // Unclip, as a batch has nothing else.
        const [before, outer] = saved.pop() ?? [pen, whole];
        pen.restore(before);
        clip = outer;
        buffer.setClip(clip);
        blendFlags = setBlend(batch, pen);
        continue;
      }
    }

    const { a, b, c, d } = pen;
    const rightX = a * ux + c * uy;
    const rightY = b * ux + d * uy;
    const downX = a * vx + c * vy;
    const downY = b * vx + d * vy;
    const centerX = a * x + c * y + pen.e;
    const centerY = b * x + d * y + pen.f;
    // A shader cannot be trusted with NaN or infinity.
    const area = Math.abs(rightX * downY - rightY * downX);
    const reach = Math.abs(rightX) + Math.abs(rightY) + Math.abs(downX) + Math.abs(downY);
    if (!(area > 1e-9 && reach + Math.abs(centerX) + Math.abs(centerY) < Number.POSITIVE_INFINITY)) continue;
    if (reach > program.nearPixels) return false;

    const n = buffer.next();
    floats[n] = centerX - rightX - downX;
    floats[n + 1] = centerY - rightY - downY;
    floats[n + 2] = 2 * rightX;
    floats[n + 3] = 2 * rightY;
    floats[n + 4] = 2 * downX;
    floats[n + 5] = 2 * downY;
    integers[n + 6] = color;
    integers[n + 7] = buffer.look(kind | blendFlags, pen.opacity);
    floats[n + 8] = holeX;
    floats[n + 9] = holeY;
    floats[n + 10] = radius && radius / ux;
    floats[n + 11] = radius && radius / vy;
  }
  if (!batch.clears && batch.blend === multiply) buffer.invert();
  return true;
}

/** Returns the part of a box that lies inside the rectangle of a ClipRect. */
function narrow([left, top, right, bottom]: Box, { a, b, c, d, e, f }: Pen, w: Float64Array, at: number): Box {
  const [x, y, width, height] = w.subarray(at, at + 4);
  const [x1, y1] = [a * x + c * y + e, b * x + d * y + f];
  const [x2, y2] = [x1 + a * width + c * height, y1 + b * width + d * height];
  const { min, max } = Math;
  return [max(left, min(x1, x2)), max(top, min(y1, y2)), min(right, max(x1, x2)), min(bottom, max(y1, y2))];
}

/** Sets WebGL's blending for the shapes that follow, and returns the flags that they need. */
function setBlend(batch: Batch, pen: Pen): number {
  if (batch.clears) {
    // On an opaque picture, light needs no blending of its own, and so no draw call.
    const light = pen.blend === add && pen.opaque;
    buffer.setBlend(light ? normal : pen.blend);
    return light ? program.lightFlag : 0;
  }
  // The 2D context blends the batch's picture as a whole. To erase, that picture need only gather alpha.
  // To multiply it gathers inverted colours, for which screening is multiplying, and is inverted back at the end.
  buffer.setBlend(batch.blend === erase ? normal : batch.blend === multiply ? screen : batch.blend);
  return batch.blend === multiply ? program.invertedFlag : 0;
}
