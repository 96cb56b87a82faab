// What the loader does to a canvas itself.

import { Failure } from "./failure";

const busy = new WeakSet<HTMLCanvasElement>();

/** Takes a canvas for one loop, until `release`. */
export function claim(canvas: HTMLCanvasElement): CanvasRenderingContext2D | Failure {
  if (busy.has(canvas)) {
    return new Failure("canvas-in-use", "The canvas already has a loop. Destroy that one, or use another canvas.");
  }
  const context = context2d(canvas);
  if (!context) {
    return new Failure(
      "canvas-in-use",
      "The canvas already has another kind of context, and Frameloop needs a 2D one. Give it a canvas of its own.",
    );
  }
  busy.add(canvas);
  return context;
}

export function release(canvas: HTMLCanvasElement): void {
  busy.delete(canvas);
}

function context2d(canvas: HTMLCanvasElement): CanvasRenderingContext2D | null {
  try {
    return canvas.getContext("2d");
  } catch {
    return null; // it was transferred to a worker
  }
}

/** Names the picture, or with no text marks it as decoration. Returns the undo. */
export function label(canvas: HTMLCanvasElement, text: string): () => void {
  const { role, ariaLabel } = canvas;
  Object.assign(canvas, { role: text ? "img" : "presentation", ariaLabel: text || null });
  return () => Object.assign(canvas, { role, ariaLabel });
}
