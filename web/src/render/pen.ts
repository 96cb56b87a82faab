// The state that a draw list sets before its shapes. The 2D context and the GPU pass it back and forth.

/** Indices into the blends of go:ops. */
export const normal = 0;
export const add = 1;
export const multiply = 2;
export const screen = 3;
export const erase = 4;

export class Pen {
  // The transform, with the names of a DOMMatrix.
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  e = 0;
  f = 0;
  opacity = 1;
  blend = normal;
  fill = 0;
  stroke = 0;
  lineWidth = 1;
  /** The index in the list of the arguments of the latest Font, or 0. */
  fontAt = 0;
  align = 0;
  baseline = 0;
  /** Whether every pixel of the canvas is known to be opaque. Ending a clip does not undo it. */
  opaque = false;

  /** Reads the arguments of a Transform. */
  readTransform(w: Float64Array, at: number): void {
    this.a = w[at];
    this.b = w[at + 1];
    this.c = w[at + 2];
    this.d = w[at + 3];
    this.e = w[at + 4];
    this.f = w[at + 5];
  }

  /** Notes a Clear. The blend outlasts it, and so may erase with no Blend to say so. */
  clear(color: number): void {
    this.opaque = (color & 255) === 255 && this.blend !== erase;
  }

  setBlend(blend: number): void {
    this.blend = blend;
    if (blend === erase) this.opaque = false;
  }

  copy(): Pen {
    return Object.assign(new Pen(), this);
  }

  /** Returns to a copy that was taken as a clip began. */
  restore(saved: Pen | undefined): void {
    Object.assign(this, saved, { opaque: this.opaque });
  }
}
