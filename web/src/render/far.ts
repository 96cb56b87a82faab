// Shapes that reach so far that a GPU's floats would misplace the edges that are in sight.

/** Within this many pixels, a float is right to a sixteenth of one. */
export const nearPixels = 2 ** 20;
/** Beyond this many, not even a double is. */
const maxPixels = 2 ** 48;

/** The first six words of an instance, before they are rounded to floats. */
type Shape = [rightX: number, rightY: number, downX: number, downY: number, centerX: number, centerY: number];

/**
 * Makes sure that the instance at an index is exact in a canvas of some size, and returns false if it cannot be.
 * Only a filled rectangle, which a line is too, can be cut down to the part that is near.
 */
export function bringNear(
  floats: Float32Array,
  at: number,
  shape: Shape,
  isFilledRectangle: boolean,
  width: number,
  height: number,
): boolean {
  const reach = Math.hypot(...shape);
  if (reach < nearPixels) return true;
  if (reach > maxPixels || !isFilledRectangle) return false;

  const [rightX, rightY, downX, downY, centerX, centerY] = shape;
  const area = rightX * downY - rightY * downX;
  const [x, y] = [width / 2 - centerX, height / 2 - centerY];
  const radius = (width + height) / Math.abs(area);
  const [across, halfWidth] = cut((x * downY - y * downX) / area, radius * Math.hypot(downX, downY));
  const [down, halfHeight] = cut((y * rightX - x * rightY) / area, radius * Math.hypot(rightX, rightY));
  if (halfWidth > 0 && halfHeight > 0) {
    floats.set([halfWidth * rightX, halfWidth * rightY, halfHeight * downX, halfHeight * downY], at);
    floats.set([centerX + across * rightX + down * downX, centerY + across * rightY + down * downY], at + 4);
  } else {
    floats[at + 6] = 0; // its alpha, as none of it is near
  }
  return true;
}

/** Returns the part of a range that lies between -1 and 1. */
function cut(middle: number, half: number): [middle: number, half: number] {
  const [from, to] = [Math.max(-1, middle - half), Math.min(1, middle + half)];
  return [(from + to) / 2, (to - from) / 2];
}
