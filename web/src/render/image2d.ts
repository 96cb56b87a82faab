// Draws an image on a 2D context, which cannot tint, blends in the pixels around a region, and shrinks badly.

import { blends } from "go:ops";
import { ownColors, silhouetteBit } from "./copies";
import { add, erase, normal, type Pen } from "./pen";
import type { Region } from "./region";

/** Making a small copy takes about as long as making one of this many pixels. */
const leastTintCost = 4096;
/** After an image's budget is spent, one more copy may be made for this many draws by channels. */
const drawsPerCopy = 512;

export function drawRegion(
  c: CanvasRenderingContext2D,
  pen: Pen,
  r: Region,
  x: number,
  y: number,
  width: number,
  height: number,
): void {
  x = Math.min(x, x + width) + r.insetX * Math.abs(width);
  y = Math.min(y, y + height) + r.insetY * Math.abs(height);
  width = r.shareX * Math.abs(width);
  height = r.shareY * Math.abs(height);
  const { a, b, c: skew, d } = pen;
  const shrinks = pen.smooth && r.shrinksTo((a * a + b * b) * width * width, (skew * skew + d * d) * height * height);
  const colors = pen.blend === erase ? ownColors : (pen.tint >>> 8) | (pen.silhouette ? silhouetteBit : 0);
  const alpha = pen.tint & 255;

  if (alpha < 255) c.globalAlpha = (pen.opacity * alpha) / 255;
  if (colors !== ownColors) {
    drawTinted(c, pen, r, colors, x, y, width, height);
  } else if (r.whole && !shrinks) {
    c.drawImage(r.bitmap.source, x, y, width, height);
  } else if (!pen.smooth || pixelForPixel(pen, r, x, y, width, height)) {
    c.drawImage(r.bitmap.source, r.x, r.y, r.width, r.height, x, y, width, height);
  } else {
    c.drawImage(r.bitmap.copies.get(r, ownColors).source, x, y, width, height);
  }
  if (alpha < 255) c.globalAlpha = pen.opacity;
}

/** Whether each pixel of a region lands on exactly one of the canvas's, so that none is blended. */
function pixelForPixel(pen: Pen, r: Region, x: number, y: number, width: number, height: number): boolean {
  const sameSize = Math.abs(pen.a * width) === r.width && Math.abs(pen.d * height) === r.height;
  return sameSize && !pen.b && !pen.c && Number.isInteger(pen.a * x + pen.e) && Number.isInteger(pen.d * y + pen.f);
}

/** A copy costs some 35 draws to make, and then one to use. Where tints keep changing, the four draws by channels cost less. */
function drawTinted(
  c: CanvasRenderingContext2D,
  pen: Pen,
  r: Region,
  colors: number,
  x: number,
  y: number,
  width: number,
  height: number,
): void {
  const { copies } = r.bitmap;
  let copy = copies.find(r, colors);
  const cost = Math.max(leastTintCost, (r.width >> r.halvingsX) * (r.height >> r.halvingsY));
  if (!copy && (copies.tintBudget > 0 || (pen.blend !== normal && pen.blend !== add))) {
    if (copies.tintBudget > 0) copies.tintBudget -= cost;
    copy = copies.get(r, colors);
  }
  if (copy) {
    c.drawImage(copy.source, x, y, width, height);
    return;
  }
  copies.tintBudget += cost / drawsPerCopy;

  // Any tint is a weighted mean of at most four corners of the colour cube, one of which is black.
  // So this makes room for the image, and adds up copies in those corners' colours.
  const silhouette = colors & silhouetteBit;
  const opacity = (pen.opacity * (pen.tint & 255)) / 255;
  if (pen.blend === normal) {
    if (!pen.opaque) c.globalCompositeOperation = blends[erase];
    c.drawImage(copies.get(r, 0).source, x, y, width, height);
    c.globalCompositeOperation = blends[add];
  }
  const [red, green, blue] = [(colors >> 16) & 255, (colors >> 8) & 255, colors & 255];
  for (let level = 0; level < 255; ) {
    const corner = (red > level ? 0xff0000 : 0) | (green > level ? 0xff00 : 0) | (blue > level ? 0xff : 0);
    if (!corner && pen.opaque) break; // black adds only alpha
    const next = Math.min(red > level ? red : 255, green > level ? green : 255, blue > level ? blue : 255);
    c.globalAlpha = (opacity * (next - level)) / 255;
    c.drawImage(copies.get(r, corner && corner | silhouette).source, x, y, width, height);
    level = next;
  }
  c.globalAlpha = pen.opacity;
  if (pen.blend === normal) c.globalCompositeOperation = blends[normal];
}
