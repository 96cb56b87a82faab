// Draws one batch on the shared WebGL canvas, or in a texture.

import type { Batch } from "./batch";
import type { Texture } from "./bitmap";
import { finish } from "./buffer";
import { canvas, gl } from "./gl";
import { drawBatch } from "./instances";
import type { List } from "./list";
import { Pen } from "./pen";
import { size, textureUnits } from "./program";
import { freeTable } from "./sprites";
import type { Stamps } from "./stamps";

type Size = { width: number; height: number };

/** The canvas shrinks to what this many batches in a row have needed. Each hand-over may copy all of it. */
const batchesPerFit = 256;

let batches = 0;
let widest = 0;
let tallest = 0;

/** Draws a batch in the canvas's bottom left corner, and moves the pen on. Returns false if that has failed. */
export function draw(list: List, batch: Batch, pen: Pen, stamps: Stamps, { width, height }: Size): boolean {
  fit(width, height);
  gl.uniform3f(size, width, height, 1);
  const drawn = paint(list, batch, pen, stamps, width, height);
  // A GPU gives fewer pixels than were asked for where it has no room, and a lost context has none.
  return drawn && gl.drawingBufferWidth === canvas.width && gl.drawingBufferHeight === canvas.height;
}

/** Draws a batch that is a whole list in a texture. Returns false if that has failed. */
export function drawIn(texture: Texture, list: List, batch: Batch, stamps: Stamps, { width, height }: Size): boolean {
  // WebGL refuses to draw in a texture that a unit still has.
  for (let unit = 0; unit < textureUnits; unit++) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, null);
  }
  const isNew = !texture.framebuffer;
  texture.framebuffer ??= gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, texture.framebuffer);
  if (isNew) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture.handle, 0);
  gl.uniform3f(size, width, height, -1);
  const drawn = paint(list, batch, new Pen(), stamps, width, height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  return drawn && !gl.isContextLost();
}

function paint(list: List, batch: Batch, pen: Pen, stamps: Stamps, width: number, height: number): boolean {
  gl.viewport(0, 0, width, height);
  const color = batch.clears ? list.w[batch.start + 1] : 0;
  const alpha = (color & 255) / 255;
  const channel = (shift: number): number => (((color >> shift) & 255) / 255) * alpha;
  gl.clearColor(channel(24), channel(16), channel(8), alpha);
  gl.clear(gl.COLOR_BUFFER_BIT);
  if (batch.clears) pen.clear(color);
  const drawn = drawBatch(list, batch, pen, stamps, [0, 0, width, height]);
  finish();
  return drawn;
}

/** Frees the canvas's memory. The next batch takes what it needs again. */
export function shrink(): void {
  canvas.width = canvas.height = widest = tallest = 1;
  freeTable();
}

function fit(width: number, height: number): void {
  widest = Math.max(widest, width);
  tallest = Math.max(tallest, height);
  batches = (batches + 1) % batchesPerFit;
  if (canvas.width < width || (batches === 0 && canvas.width > widest)) canvas.width = widest;
  if (canvas.height < height || (batches === 0 && canvas.height > tallest)) canvas.height = tallest;
  if (batches === 0) widest = tallest = 0;
}
