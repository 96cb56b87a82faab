// Draws an image on a 2D context, which cannot tint, blends in the pixels around a region, and shrinks badly.

import { blends } from "go:ops";
import { copiesOf, ownColors, silhouetteBit } from "./copies";
import { add, erase, normal, type Pen } from "./pen";
import * as region from "./region";
import { stretch, stretched } from "./wholepixels";

/** Making a small copy takes about as long as making one of this many pixels. */
const leastTintCost = 4096;
/** After an image's budget is spent, one more copy may be made for this many draws by channels. */
const drawsPerCopy = 512;

/**
 * Draws the quad at an index: a corner, the vectors along the top and the left side, a tint and an opacity.
 * The context must have its opacity and its smoothing and, unless the quad is turned, no transform.
 */
export function drawQuad(c: CanvasRenderingContext2D, pen: Pen, w: Float64Array, at: number): void {
  const shrinks = region.chooseHalvings(w, at);
  const turned = isTurned(w, at);
  const colors = pen.blend === erase ? ownColors : w[at + 6] | (region.silhouette ? silhouetteBit : 0);
  const opacity = w[at + 7];
  const hasHardEdges = !region.smooth && stretch(w, at);
  if (hasHardEdges) {
    w = stretched;
    at = 0;
  }
  let [x, y, width, height] = [w[at], w[at + 1], w[at + 2], w[at + 5]];
  const straight = !w[at + 3] && !w[at + 4];
  const pixelForPixel =
    straight && Math.abs(width) === region.width && Math.abs(height) === region.height && !(x % 1 || y % 1);
  if (turned) {
    c.setTransform(
      width / region.width,
      w[at + 3] / region.width,
      w[at + 4] / region.height,
      height / region.height,
      x,
      y,
    );
    [x, y, width, height] = [0, 0, region.width, region.height];
  }

  if (colors !== ownColors) {
    drawTinted(c, pen, colors, opacity, x, y, width, height);
  } else if (region.isWhole() && !shrinks) {
    c.drawImage(region.bitmap.source, x, y, width, height);
  } else if (hasHardEdges || pixelForPixel) {
    c.drawImage(region.bitmap.source, region.x, region.y, region.width, region.height, x, y, width, height);
  } else {
    c.drawImage(copiesOf(region.bitmap).get(ownColors).source, x, y, width, height);
  }
}

/** Whether a quad needs a transform, as it is rotated, skewed or mirrored. */
export function isTurned(w: Float64Array, at: number): boolean {
  return !(w[at + 2] > 0 && w[at + 5] > 0 && w[at + 3] === 0 && w[at + 4] === 0);
}

/** A copy costs some 35 draws to make, and then one to use. Where tints keep changing, the four draws by channels cost less. */
function drawTinted(
  c: CanvasRenderingContext2D,
  pen: Pen,
  colors: number,
  opacity: number,
  x: number,
  y: number,
  width: number,
  height: number,
): void {
  const copies = copiesOf(region.bitmap);
  let copy = copies.find(colors);
  const cost = Math.max(leastTintCost, (region.width >> region.halvingsX) * (region.height >> region.halvingsY));
  if (!copy && (copies.tintBudget > 0 || (pen.blend !== normal && pen.blend !== add))) {
    if (copies.tintBudget > 0) copies.tintBudget -= cost;
    copy = copies.get(colors);
  }
  if (copy) {
    c.drawImage(copy.source, x, y, width, height);
    return;
  }
  copies.tintBudget += cost / drawsPerCopy;

  // Any tint is a weighted mean of at most four corners of the colour cube, one of which is black.
  // So this makes room for the image, and adds up copies in those corners' colours.
  const silhouette = colors & silhouetteBit;
  if (pen.blend === normal) {
    if (!pen.opaque) c.globalCompositeOperation = blends[erase];
    c.drawImage(copies.get(0).source, x, y, width, height);
    c.globalCompositeOperation = blends[add];
  }
  const [red, green, blue] = [(colors >> 16) & 255, (colors >> 8) & 255, colors & 255];
  for (let level = 0; level < 255; ) {
    const corner = (red > level ? 0xff0000 : 0) | (green > level ? 0xff00 : 0) | (blue > level ? 0xff : 0);
    if (!corner && pen.opaque) break; // black adds only alpha
    const next = Math.min(red > level ? red : 255, green > level ? green : 255, blue > level ? blue : 255);
    c.globalAlpha = (opacity * (next - level)) / 255;
    c.drawImage(copies.get(corner && corner | silhouette).source, x, y, width, height);
    level = next;
  }
  c.globalAlpha = opacity;
  if (pen.blend === normal) c.globalCompositeOperation = blends[normal];
}
