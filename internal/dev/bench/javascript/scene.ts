// What all the scenes share.

export interface Scene {
  update(): void;
  draw(c: CanvasRenderingContext2D, alpha: number): void;
}

export const width = 750;
export const height = 400;
export const stepSeconds = 1 / 60;

let seed = 0;

/** Starts the numbers again, as a new game.RNG does. */
export function reseed(): void {
  seed = 0;
}

/** The same numbers as game.RNG gives in Go. */
export function random(): number {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
}

export async function loadImage(name: string): Promise<ImageBitmap> {
  const response = await fetch(name);
  return createImageBitmap(await response.blob());
}

export function newContext(width: number, height: number): CanvasRenderingContext2D {
  return contextOf(Object.assign(document.createElement("canvas"), { width, height }));
}

export function contextOf(canvas: HTMLCanvasElement | null): CanvasRenderingContext2D {
  const context = canvas?.getContext("2d");
  if (!context) throw new Error("There is no canvas to draw on.");
  return context;
}
