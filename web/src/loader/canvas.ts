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

/** A program gives its canvas one of these once a scene takes keys or speaks, and takes it back. */
const gameRoles: (string | null)[] = ["application", "group"];

/** Names the picture, or with no text marks it as decoration. Returns the undo. */
export function label(canvas: HTMLCanvasElement, text: string): () => void {
  const set = (role: string | null, ariaLabel: string | null): void => {
    canvas.ariaLabel = ariaLabel;
    if (!gameRoles.includes(canvas.role)) canvas.role = role;
  };
  const { role, ariaLabel } = canvas;
  set(text ? "img" : "presentation", text || null);
  return () => set(gameRoles.includes(role) ? null : role, ariaLabel);
}
