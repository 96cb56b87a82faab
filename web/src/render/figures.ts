// Draws a path from a stamp. A stamp is in the path's own axes: see internal/canvas/figure.go.

import * as op from "go:ops";
import * as buffer from "./buffer";
import { Painter } from "./context2d";
import type { List } from "./list";
import type { Pen } from "./pen";
import { addStamp, type Entry, levelFor, type Stamp, type Stamps, scaleOf } from "./stamps";

/** A stamp of a path, and its rectangle in the path's own axes. */
interface Sized {
  levels: number;
  stamp: Stamp;
  left: number;
  top: number;
  width: number;
  height: number;
}

/** The stamps of a path by their two levels, and the one that was last used. */
interface Figure {
  byLevels: Map<number, Sized>;
  latest: Sized;
}

/** Holds a Figure as an instance of a Repeats. */
const single = new Float32Array(2 * op.spriteWords);
const singleIntegers = new Int32Array(single.buffer);

/** Adds the Figure whose arguments are at an index. Returns false if there is no room for its stamp. */
export function addFigure(list: List, at: number, pen: Pen, stamps: Stamps, flags: number): boolean {
  const { w } = list;
  single[0] = pen.a * w[at + 3] + pen.c * w[at + 4] + pen.e;
  single[1] = pen.b * w[at + 3] + pen.d * w[at + 4] + pen.f;
  single[2] = pen.a;
  single[3] = pen.b;
  single[4] = pen.c;
  single[5] = pen.d;
  singleIntegers[6] = w[at + 11] ? pen.stroke : pen.fill;
  singleIntegers[7] = buffer.look(0, pen.opacity);
  return add(list, at, single, singleIntegers, 0, single.length, stamps, flags);
}

/** Adds the instances of a Repeats between two indices. Returns false if there is no room for a stamp. */
export function addRepeats(list: List, from: number, to: number, stamps: Stamps, flags: number): boolean {
  return add(list, 0, list.floats, list.integers, 2 * from, 2 * to, stamps, flags);
}

/** Adds some instances, whose sources count from an index of the list. */
function add(
  list: List,
  base: number,
  place: Float32Array,
  paint: Int32Array,
  from: number,
  to: number,
  stamps: Stamps,
  flags: number,
): boolean {
  const { w } = list;
  const out = buffer.floats;
  for (let i = from; i < to; i += 2 * op.spriteWords) {
    const at = base + (paint[i + 7] >> op.sourceShift);
    const axisX = w[at + 5];
    const axisY = w[at + 6];
    // The path's axes, in pixels.
    const rightX = place[i + 2] * axisX + place[i + 4] * axisY;
    const rightY = place[i + 3] * axisX + place[i + 5] * axisY;
    const downX = place[i + 4] * axisX - place[i + 2] * axisY;
    const downY = place[i + 5] * axisX - place[i + 3] * axisY;
    const x = place[i];
    const y = place[i + 1];
    if (!(Math.abs(rightX * downY - rightY * downX) > 1e-9 && Number.isFinite(x + y))) continue;
    const levelX = levelFor(rightX * rightX + rightY * rightY);
    const levelY = levelFor(downX * downX + downY * downY);

    const entry = stamps.entryAt<Figure>(w, at + 1);
    let sized = entry.content?.latest;
    if (sized?.levels !== 256 * levelX + levelY) sized = find(list, at, stamps, entry, levelX, levelY);
    if (!sized) return false;
    const { left, top, width, height } = sized;
    const n = addStamp(sized.stamp, paint[i + 6], paint[i + 7] & op.fullOpacity, flags);
    out[n] = x + rightX * left + downX * top;
    out[n + 1] = y + rightY * left + downY * top;
    out[n + 2] = rightX * width;
    out[n + 3] = rightY * width;
    out[n + 4] = downX * height;
    out[n + 5] = downY * height;
  }
  return true;
}

function find(
  list: List,
  at: number,
  stamps: Stamps,
  entry: Entry<Figure>,
  levelX: number,
  levelY: number,
): Sized | undefined {
  const levels = 256 * levelX + levelY;
  let latest = entry.content?.byLevels.get(levels);
  if (!latest) {
    const [scaleX, scaleY] = [scaleOf(levelX), scaleOf(levelY)];
    const stamp = make(list, at, stamps, scaleX, scaleY);
    if (!stamp) return undefined;
    const { left, top, width, height } = stamp;
    latest = { levels, stamp, left: left / scaleX, top: top / scaleY, width: width / scaleX, height: height / scaleY };
    entry.content ??= { byLevels: new Map(), latest };
    entry.content.byLevels.set(levels, latest);
  }
  if (entry.content) entry.content.latest = latest;
  return latest;
}

function make(list: List, at: number, stamps: Stamps, scaleX: number, scaleY: number): Stamp | undefined {
  const from = at + op.argCounts[op.Figure];
  const [words, , , originX, originY, axisX, axisY, x, y, width, height, lineWidth] = list.w.subarray(at, from);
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
    context.lineWidth = lineWidth;
    painter.play(list, from, from + words);
  });
}
