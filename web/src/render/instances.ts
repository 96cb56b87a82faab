// Turns the operations of a run into instances.

import * as op from "go:ops";
import type { Batch } from "./batch";
import { ownColors } from "./copies";
import { bringNear, nearPixels } from "./far";
import { add, erase, multiply, normal, type Pen, screen } from "./pen";
import * as program from "./program";
import type { Region } from "./region";
import type { Run } from "./run";

type Box = [left: number, top: number, right: number, bottom: number];

// Math.sin and Math.cos would take half of a sprite's time. An angle is instead a step of this
// table plus a rest, which is so small that two terms of its series are as exact as a GPU's floats.
const stepsPerTurn = 512;
const stepRadians = (2 * Math.PI) / stepsPerTurn;
const sines = Float64Array.from({ length: stepsPerTurn }, (_, step) => Math.sin(step * stepRadians));

/** Draws a run on a cleared WebGL canvas of some size, and leaves the pen as the run does. Returns false if it gives up. */
export function drawRun(batch: Batch, w: Float64Array, run: Run, pen: Pen, region: Region, whole: Box): boolean {
  const { floats, integers } = batch;
  const { end } = run;
  const saved: [Pen, Box][] = [];
  let clip = whole;
  batch.setClip(...clip);
  let blendFlags = setBlend(batch, run, pen);
  let rectangles = 0; // that are left of a FillRect

  for (let i = run.clears ? run.start + 2 : run.start; i < end; ) {
    const code = rectangles > 0 ? -1 : w[i++] | 0;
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

    switch (code) {
      case op.Image:
      case op.ImageRegion:
      case op.Sprite:
      case op.SpriteRegion: {
        const cropped = code === op.ImageRegion || code === op.SpriteRegion;
        const turned = code === op.Sprite || code === op.SpriteRegion;
        const found = region.read(w, i, cropped);
        if (cropped) i += 4;
        const at = i + 1;
        i += 5;
        if (turned) i++;
        if (!found) continue;
        x = w[at];
        y = w[at + 1];
        ux = w[at + 2] / 2;
        vy = w[at + 3] / 2;
        if (turned) {
          const steps = w[at + 4] * (1 / stepRadians);
          const step = Math.floor(steps + 0.5);
          const rest = (steps - step) * stepRadians;
          const stepSin = sines[step & (stepsPerTurn - 1)];
          const stepCos = sines[(step + stepsPerTurn / 4) & (stepsPerTurn - 1)];
          const restCos = 1 - (rest * rest) / 2;
          const sin = stepSin * restCos + stepCos * rest;
          const cos = stepCos * restCos - stepSin * rest;
          uy = ux * sin;
          vx = -vy * sin;
          ux *= cos;
          vy *= cos;
        } else {
          x += ux;
          y += vy;
          ux = Math.abs(ux);
          vy = Math.abs(vy);
        }
        if (region.shareX * region.shareY < 1) {
          const shiftX = 2 * region.insetX + region.shareX - 1;
          const shiftY = 2 * region.insetY + region.shareY - 1;
          x += shiftX * ux + shiftY * vx;
          y += shiftX * uy + shiftY * vy;
          ux *= region.shareX;
          uy *= region.shareX;
          vx *= region.shareY;
          vy *= region.shareY;
        }
        color = pen.tint;
        kind = 0;
        break;
      }
      case -1:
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
      case op.Tint:
        pen.tint = w[i++] | 0;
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
      case op.Smoothing:
        pen.smooth = w[i++] !== 0;
        continue;
      case op.Silhouette:
        pen.silhouette = w[i++] !== 0;
        continue;
      case op.Blend:
        pen.setBlend(w[i++] | 0);
        blendFlags = setBlend(batch, run, pen);
        continue;
      case op.ClipRect:
        saved.push([pen.copy(), clip]);
        clip = narrow(clip, pen, w, i);
        batch.setClip(...clip);
        i += 4;
        continue;
      default: {
        // Unclip, as a run has nothing else.
        const [before, outer] = saved.pop() ?? [pen, whole];
        pen.restore(before);
        clip = outer;
        batch.setClip(...clip);
        blendFlags = setBlend(batch, run, pen);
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
    const extent = area + Math.abs(centerX) + Math.abs(centerY);
    if (!(area > 1e-9 && extent < Number.POSITIVE_INFINITY)) continue;

    if (batch.length === floats.length) batch.flush();
    let n = batch.length;
    if (kind === 0) {
      const shrinks =
        pen.smooth && region.shrinksTo(4 * (rightX * rightX + rightY * rightY), 4 * (downX * downX + downY * downY));
      const bitmap = shrinks ? region.bitmap.copies.get(region, ownColors) : region.bitmap;
      const { texture, x: left, y: top } = batch.use(bitmap);
      n = batch.length;
      integers[n + 8] = shrinks ? left | (top << 16) : (left + region.x) | ((top + region.y) << 16);
      integers[n + 9] = shrinks ? bitmap.width | (bitmap.height << 16) : region.width | (region.height << 16);
      kind = texture.unit | (pen.smooth ? program.smoothFlag : 0) | (pen.silhouette ? program.silhouetteFlag : 0);
    } else {
      floats[n + 8] = holeX;
      floats[n + 9] = holeY;
    }
    floats[n] = rightX;
    floats[n + 1] = rightY;
    floats[n + 2] = downX;
    floats[n + 3] = downY;
    floats[n + 4] = centerX;
    floats[n + 5] = centerY;
    floats[n + 6] = pen.opacity * (color & 255) * (1 / 255);
    integers[n + 7] = (color & ~255) | kind | blendFlags;
    batch.length = n + program.instanceWords;
    if (extent > nearPixels) {
      const filled = kind === program.rectangle && holeX * holeY === 0;
      if (!bringNear(floats, n, [rightX, rightY, downX, downY, centerX, centerY], filled, whole[2], whole[3])) {
        batch.length = 0;
        batch.finish();
        return false;
      }
    }
  }
  if (!run.clears && run.blend === multiply) batch.invert(whole[2], whole[3]);
  batch.finish();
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
function setBlend(batch: Batch, run: Run, pen: Pen): number {
  if (run.clears) {
    // On an opaque picture, light needs no blending of its own, and so no draw call.
    const light = pen.blend === add && pen.opaque;
    batch.setBlend(light ? normal : pen.blend);
    return light ? program.lightFlag : 0;
  }
  // The 2D context blends the run's picture as a whole. To erase, that picture need only gather alpha.
  // To multiply it gathers inverted colours, for which screening is multiplying, and is inverted back at the end.
  batch.setBlend(run.blend === erase ? normal : run.blend === multiply ? screen : run.blend);
  return run.blend === multiply ? program.invertedFlag : 0;
}
