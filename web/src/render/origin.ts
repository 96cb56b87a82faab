// A 2D context keeps only a float32 of each number, which is too little for a camera that is far from 0, 0.
// So the context is given places relative to a nearby origin. internal/canvas/origin_js.go does the same.

import type { Pen } from "./pen";

/** Up to here, a float32 is good to a thousandth of a pixel. */
const farPixels = 1 << 13;

/** The point, in a pen's units, that its context takes for 0, 0. */
export class Origin {
  x = 0;
  y = 0;

  /** Moves to the canvas's corner if the pen's own origin is far from that. */
  follow({ a, b, c, d, e, f }: Pen): void {
    this.x = this.y = 0;
    if (Math.abs(e) + Math.abs(f) < farPixels) return;
    const area = a * d - b * c;
    const x = (c * f - d * e) / area;
    const y = (b * e - a * f) / area;
    if (!Number.isFinite(x + y)) return;
    this.x = x;
    this.y = y;
  }

  /** Follows a pen, and gives a context its transform. */
  setTransform(context: CanvasRenderingContext2D, pen: Pen): void {
    this.follow(pen);
    const moved = this.x !== 0 || this.y !== 0;
    context.setTransform(pen.a, pen.b, pen.c, pen.d, moved ? 0 : pen.e, moved ? 0 : pen.f);
  }
}
