// Draws one batch on the shared WebGL canvas.

import type { Images } from "../loader/protocol";
import type { Batch } from "./batch";
import { finish } from "./buffer";
import { canvas, gl } from "./gl";
import { drawBatch } from "./instances";
import type { Pen } from "./pen";
import { size } from "./program";

/** The canvas shrinks to what this many batches in a row have needed. Each hand-over may copy all of it. */
const batchesPerFit = 256;

let batches = 0;
let widest = 0;
let tallest = 0;

/** Draws a batch in the canvas's bottom left corner, and moves the pen on. Returns false if that has failed. */
export function draw(w: Float64Array, batch: Batch, pen: Pen, images: Images, width: number, height: number): boolean {
  fit(width, height);
  gl.viewport(0, 0, width, height);
  gl.uniform2f(size, width, height);
  const color = batch.clears ? w[batch.start + 1] : 0;
  const alpha = (color & 255) / 255;
  const channel = (shift: number): number => (((color >> shift) & 255) / 255) * alpha;
  gl.clearColor(channel(24), channel(16), channel(8), alpha);
  gl.clear(gl.COLOR_BUFFER_BIT);
  if (batch.clears) pen.clear(color);
  const drawn = drawBatch(w, batch, pen, images, [0, 0, width, height]);
  finish();
  // A GPU gives fewer pixels than were asked for where it has no room, and a lost context has none.
  return drawn && gl.drawingBufferWidth === canvas.width && gl.drawingBufferHeight === canvas.height;
}

/** Frees the canvas's memory. The next batch takes what it needs again. */
export function shrink(): void {
  canvas.width = canvas.height = widest = tallest = 1;
}

function fit(width: number, height: number): void {
  widest = Math.max(widest, width);
  tallest = Math.max(tallest, height);
  batches = (batches + 1) % batchesPerFit;
  if (canvas.width < width || (batches === 0 && canvas.width > widest)) canvas.width = widest;
  if (canvas.height < height || (batches === 0 && canvas.height > tallest)) canvas.height = tallest;
  if (batches === 0) widest = tallest = 0;
}
