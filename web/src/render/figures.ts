// Draws a path from a stamp. A stamp is in the path's own axes: see internal/canvas/figure.go.

import * as op from "go:ops";
import { Painter } from "./context2d";
import type { List } from "./list";
import type { Pen } from "./pen";
import { addStamp, levelFor, placeStamp, placing, type Stamp, type Stamps, scaleOf } from "./stamps";

/** The stamps of a path, by their two levels. */
type Figure = Map<number, { stamp: Stamp; scaleX: number; scaleY: number }>;

/** Adds the Figure whose arguments are at an index. Returns false if there is no room for its stamp. */
export function addFigure(list: List, at: number, pen: Pen, stamps: Stamps, flags: number): boolean {
  const { w } = list;
  const { a, b, c, d } = pen;
  // The path's axes, in pixels.
  const rightX = a * w[at + 5] + c * w[at + 6];
  const rightY = b * w[at + 5] + d * w[at + 6];
  const downX = c * w[at + 5] - a * w[at + 6];
  const downY = d * w[at + 5] - b * w[at + 6];
  const x = a * w[at + 3] + c * w[at + 4] + pen.e;
  const y = b * w[at + 3] + d * w[at + 4] + pen.f;
  if (!(Math.abs(rightX * downY - rightY * downX) > 1e-9 && Number.isFinite(x + y))) return true;
  const levelX = levelFor(rightX * rightX + rightY * rightY);
  const levelY = levelFor(downX * downX + downY * downY);

  const entry = stamps.entryAt<Figure>(w, at + 1);
  let found = entry.content?.get(256 * levelX + levelY);
  if (!found) {
    const [scaleX, scaleY] = [scaleOf(levelX), scaleOf(levelY)];
    const stamp = make(list, at, pen, stamps, scaleX, scaleY);
    if (!stamp) return false;
    found = { stamp, scaleX, scaleY };
    entry.content = (entry.content ?? new Map()).set(256 * levelX + levelY, found);
  }
  placing[0] = rightX / found.scaleX;
  placing[1] = rightY / found.scaleX;
  placing[2] = downX / found.scaleY;
  placing[3] = downY / found.scaleY;
  placing[4] = x;
  placing[5] = y;
  const filled = w[at + op.argCounts[op.Figure] + w[at] - 1] === op.Fill;
  placeStamp(addStamp(found.stamp, pen, filled ? pen.fill : pen.stroke, flags), found.stamp);
  return true;
}

function make(list: List, at: number, pen: Pen, stamps: Stamps, scaleX: number, scaleY: number): Stamp | undefined {
  const from = at + op.argCounts[op.Figure];
  const [words, , , originX, originY, axisX, axisY, x, y, width, height] = list.w.subarray(at, from);
  const square = axisX * axisX + axisY * axisY;
  // From the pen's units, with the path's origin as 0, 0, to the stamp's pixels.
  const [a, b, c, d] = [scaleX * axisX, -scaleY * axisY, scaleX * axisY, scaleY * axisX].map((n) => n / square);
  const [midX, midY] = [x + width / 2 - originX, y + height / 2 - originY];
  const [u, reachU] = [a * midX + c * midY, (Math.abs(a) * width + Math.abs(c) * height) / 2];
  const [v, reachV] = [b * midX + d * midY, (Math.abs(b) * width + Math.abs(d) * height) / 2];
  return stamps.make([u - reachU, v - reachV, u + reachU, v + reachV], -1, (context) => {
    const painter = new Painter(context);
    painter.origin.x = originX;
    painter.origin.y = originY;
    context.transform(a, b, c, d, 0, 0);
    context.lineWidth = pen.lineWidth;
    painter.play(list, from, from + words);
  });
}
