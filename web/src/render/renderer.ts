// Draws a loop's picture on its 2D canvas, and has the GPU draw the batches that are worth it.
// Putting the GPU's picture on that canvas is a hand-over.

import { blends } from "go:ops";
import type { Images, Renderer } from "../loader/protocol";
import { type Batch, findBatch } from "./batch";
import { Painter } from "./context2d";
import { Costs, leastShapes, maxHandOvers } from "./costs";
import * as shared from "./gl";
import * as gpu from "./gpu";
import { normal } from "./pen";

export function newRenderer(memory: WebAssembly.Memory, context: CanvasRenderingContext2D, images: Images): Renderer {
  const painter = new Painter(context, images);
  const costs = new Costs();
  let usedGpu = false;
  const renderer = {
    choice: "auto" as Renderer["choice"],
    gpuShapes: 0,
    play(address: number, words: number): void {
      // A new view each time, because growing the memory invalidates the old one.
      const w = new Float64Array(memory.buffer, address, words);
      renderer.gpuShapes = 0;
      painter.begin();
      painter.play(w, renderer.choice === "2d" ? 0 : playBatches(w, renderer.choice === "gpu"), words);
      painter.end();
    },
    close(): void {
      if (usedGpu) gpu.shrink();
    },
  };
  return renderer;

  /** Plays the list for as long as the GPU may have a part in it, and returns how far that was. */
  function playBatches(w: Float64Array, forced: boolean): number {
    const least = forced ? 1 : leastShapes;
    let handOvers = 0;
    let at = 0;
    while (w.length - at >= least && (forced || handOvers < maxHandOvers) && shared.isAvailable(forced) !== false) {
      const batch = findBatch(w, at, painter.pen.blend, images, shared.maxSide || Number.POSITIVE_INFINITY);
      if (batch.shapes >= least) {
        if (!shared.isAvailable(forced)) {
          shared.open(forced);
          continue; // its limit on images may shorten the batch
        }
        if (playBatch(w, batch, forced)) handOvers++;
        at = batch.end;
      }
      painter.play(w, at, batch.next);
      at = batch.next;
    }
    return at;
  }

  /** Plays a batch one way or the other, and says whether the GPU drew it. */
  function playBatch(w: Float64Array, batch: Batch, forced: boolean): boolean {
    const began = performance.now();
    if (forced || costs.favourGpu(batch.shapes)) {
      const pen = painter.pen.copy();
      usedGpu = true;
      if (gpu.draw(w, batch, pen, images, context.canvas.width, context.canvas.height)) {
        painter.pen = pen;
        painter.drawPicture(shared.canvas, batch.clears ? (pen.opaque ? blends[normal] : "copy") : blends[batch.blend]);
        costs.addGpuBatch(performance.now() - began);
        renderer.gpuShapes += batch.shapes;
        return true;
      }
      costs.addGpuBatch(Number.POSITIVE_INFINITY); // or a batch that always fails would always be drawn twice
    }
    painter.play(w, batch.start, batch.end);
    costs.addPlainBatch(batch.shapes, performance.now() - began);
    return false;
  }
}
