// Turns the quads of an Images into instances.

import * as buffer from "./buffer";
import { floats, integers } from "./buffer";
import { copiesOf, ownColors } from "./copies";
import { nearPixels } from "./program";
import * as region from "./region";

/** Adds the quads between two indices. Returns false if one reaches too far for a GPU's floats. */
export function addQuads(w: Float64Array, from: number, to: number, flags: number): boolean {
  let halvings = -1; // of the bitmap that these three are for
  let kind = 0;
  let corner = 0;
  let size = 0;

  for (let i = from; i < to; i += region.quadWords) {
    const rightX = w[i + 2] / 2;
    const rightY = w[i + 3] / 2;
    const downX = w[i + 4] / 2;
    const downY = w[i + 5] / 2;
    if (Math.abs(rightX * downY - rightY * downX) < 1e-9) continue;
    if (!(Math.abs(rightX) + Math.abs(rightY) + Math.abs(downX) + Math.abs(downY) < nearPixels)) return false;

    const shrinks = region.chooseHalvings(w, i);
    if (halvings !== 16 * region.halvingsX + region.halvingsY) {
      halvings = 16 * region.halvingsX + region.halvingsY;
      const bitmap = shrinks ? copiesOf(region.bitmap).get(ownColors) : region.bitmap;
      kind = buffer.use(bitmap) | flags;
      corner = bitmap.corner + (shrinks ? 0 : region.x | (region.y << 16));
      size = shrinks ? bitmap.width | (bitmap.height << 16) : region.width | (region.height << 16);
    }

    const n = buffer.next();
    floats[n] = rightX;
    floats[n + 1] = rightY;
    floats[n + 2] = downX;
    floats[n + 3] = downY;
    floats[n + 4] = w[i] + rightX + downX;
    floats[n + 5] = w[i + 1] + rightY + downY;
    floats[n + 6] = w[i + 7];
    integers[n + 7] = (w[i + 6] << 8) | kind;
    integers[n + 8] = corner;
    integers[n + 9] = size;
  }
  return true;
}
