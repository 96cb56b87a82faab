// Stretches an upright pixelated image to whole pixels. The vertex shader does the same on the GPU.
// An accelerated 2D context smooths every other edge. That leaves seams between tiles, and shows what lies around a region.

/** A quarter turn is not exact, so an upright quad may lean by this much. */
const mostLeanPixels = 1 / 64;
/** A smaller quad could vanish. It is just under 1, to allow for rounding. */
const leastSidePixels = 0.998;
/** A little over a half, so that the edges of two neighbours round alike when arithmetic leaves them slightly apart. */
const half = 0.501;

/** The corner and the two vectors of the quad that was stretched last. */
export const stretched = new Float64Array(6);

/** Stretches the quad at an index, unless it is not upright or is too small. */
export function stretch(w: Float64Array, at: number): boolean {
  const straight = Math.abs(w[at + 3]) + Math.abs(w[at + 4]) < mostLeanPixels;
  const sideways = Math.abs(w[at + 2]) + Math.abs(w[at + 5]) < mostLeanPixels;
  const across = w[at + 2] + w[at + 4];
  const down = w[at + 3] + w[at + 5];
  if (!(straight || sideways) || Math.min(Math.abs(across), Math.abs(down)) <= leastSidePixels) return false;

  stretched[0] = Math.floor(w[at] + half);
  stretched[1] = Math.floor(w[at + 1] + half);
  const width = Math.floor(w[at] + across + half) - stretched[0];
  const height = Math.floor(w[at + 1] + down + half) - stretched[1];
  stretched[2] = straight ? width : 0;
  stretched[3] = straight ? 0 : height;
  stretched[4] = straight ? 0 : width;
  stretched[5] = straight ? height : 0;
  return true;
}
