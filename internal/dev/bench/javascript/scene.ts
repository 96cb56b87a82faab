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

export const sheetNames = ["cells0", "cells1", "cells2"];

/** Returns which of the 64 cells a member of a crowd shows, as cellOf does in Go. The cells are on the sheets in turn. */
export function cellOf(member: number): number {
  const mixed = Math.imul(member + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 26;
}

/** Returns the cells, each cut out as an image of its own. A 2D context draws those quickest, and blends in no neighbour. */
export async function loadCells(): Promise<ImageBitmap[]> {
  const sheets = await Promise.all(sheetNames.map((name) => loadImage(`${name}.png`)));
  return Promise.all(
    Array.from({ length: 64 }, (_, i) => createImageBitmap(sheets[i % 3], 16 * Math.floor(i / 3), 0, 16, 16)),
  );
}
