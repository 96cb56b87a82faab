// Draws one run on the shared WebGL canvas.

import type { Images } from "../loader/protocol";
import { finish } from "./batch";
import { canvas, gl } from "./gl";
import { drawRun } from "./instances";
import type { Pen } from "./pen";
import { size } from "./program";
import type { Run } from "./run";

/** The canvas shrinks to what this many runs in a row have needed. Each hand-over may copy all of it. */
const runsPerFit = 256;

let runs = 0;
let widest = 0;
let tallest = 0;

/** Draws a run in the canvas's bottom left corner, and moves the pen on. Returns false if that has failed. */
export function draw(w: Float64Array, run: Run, pen: Pen, images: Images, width: number, height: number): boolean {
  fit(width, height);
  gl.viewport(0, 0, width, height);
  gl.uniform2f(size, width, height);
  const color = run.clears ? w[run.start + 1] : 0;
  const alpha = (color & 255) / 255;
  const channel = (shift: number): number => (((color >> shift) & 255) / 255) * alpha;
  gl.clearColor(channel(24), channel(16), channel(8), alpha);
  gl.clear(gl.COLOR_BUFFER_BIT);
  if (run.clears) pen.clear(color);
  const drawn = drawRun(w, run, pen, images, [0, 0, width, height]);
  finish();
  // A GPU gives fewer pixels than were asked for where it has no room, and a lost context has none.
  return drawn && gl.drawingBufferWidth === canvas.width && gl.drawingBufferHeight === canvas.height;
}

/** Frees the canvas's memory. The next run takes what it needs again. */
export function shrink(): void {
  canvas.width = canvas.height = widest = tallest = 1;
}

function fit(width: number, height: number): void {
  widest = Math.max(widest, width);
  tallest = Math.max(tallest, height);
  runs = (runs + 1) % runsPerFit;
  if (canvas.width < width || (runs === 0 && canvas.width > widest)) canvas.width = widest;
  if (canvas.height < height || (runs === 0 && canvas.height > tallest)) canvas.height = tallest;
  if (runs === 0) widest = tallest = 0;
}
