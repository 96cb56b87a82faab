// The packed sprites of a Sprites. See internal/canvas/packed.go.

import { quadWords } from "./region";

export const packedWords = 3;

let quads = new Float64Array(0);

/** Returns the sprites that begin at an index, as the 32-bit words that they are. Their header ends just before it. */
export function packedView(w: Float64Array, first: number): Float32Array {
  return new Float32Array(w.buffer, w.byteOffset + 8 * first, 2 * packedWords * w[first - 1]);
}

/** Returns those sprites as quads, which are good until the next call. */
export function unpack(w: Float64Array, first: number): Float64Array {
  const [scaleX, scaleY, opacity, count] = w.subarray(first - 4, first);
  const p = packedView(w, first);
  const tints = new Uint32Array(p.buffer, p.byteOffset, p.length);
  if (quads.length < quadWords * count) quads = new Float64Array(2 * quadWords * count);
  for (let i = 0, at = 0; i < p.length; i += 2 * packedWords, at += quadWords) {
    const sin = Math.sin(p[i + 4]);
    const cos = Math.cos(p[i + 4]);
    quads[at + 2] = scaleX * cos * p[i + 2];
    quads[at + 3] = scaleY * sin * p[i + 2];
    quads[at + 4] = -scaleX * sin * p[i + 3];
    quads[at + 5] = scaleY * cos * p[i + 3];
    quads[at] = p[i] - (quads[at + 2] + quads[at + 4]) / 2;
    quads[at + 1] = p[i + 1] - (quads[at + 3] + quads[at + 5]) / 2;
    quads[at + 6] = tints[i + 5] >>> 8;
    quads[at + 7] = (opacity * (tints[i + 5] & 255)) / 255;
  }
  return quads;
}
