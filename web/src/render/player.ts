// Plays lists on one 2D canvas, and has the GPU draw the batches that are worth it.
// Putting the GPU's picture on that canvas is a hand-over.

import { blends } from "go:ops";
import type { Renderer } from "../loader/protocol";
import { type Batch, findBatch } from "./batch";
import type { Texture } from "./bitmap";
import { Painter } from "./context2d";
import { beginList } from "./copies";
import { Costs, leastShapes, maxHandOvers } from "./costs";
import * as shared from "./gl";
import * as gpu from "./gpu";
import type { List } from "./list";
import { normal } from "./pen";
import type { Stamps } from "./stamps";

export type Choice = Renderer["choice"];

export class Player {
  readonly #canvas: HTMLCanvasElement;
  readonly #painter: Painter;
  readonly #stamps: Stamps;
  readonly #costs = new Costs();

  constructor(context: CanvasRenderingContext2D, stamps: Stamps) {
    this.#canvas = context.canvas;
    this.#painter = new Painter(context);
    this.#stamps = stamps;
  }

  /** Returns how many shapes the GPU drew. */
  play(list: List, choice: Choice): number {
    const painter = this.#painter;
    const forced = choice === "gpu";
    const least = forced ? 1 : leastShapes;
    let [at, handOvers, gpuShapes] = [0, choice === "2d" ? maxHandOvers : 0, 0];
    painter.begin();
    while (list.end - at >= least && (forced || handOvers < maxHandOvers) && shared.isAvailable(forced) !== false) {
      const batch = findBatch(list, at, painter.pen.blend, this.#stamps, shared.maxSide || Number.POSITIVE_INFINITY);
      if (batch.shapes >= least) {
        if (!shared.isAvailable(forced)) {
          shared.open(forced);
          continue; // its limit on images may shorten the batch
        }
        if (this.#playBatch(list, batch, forced)) {
          handOvers++;
          gpuShapes += batch.shapes;
        }
        at = batch.end;
      }
      painter.play(list, at, batch.next);
      at = batch.next;
    }
    painter.play(list, at, list.end);
    painter.end();
    return gpuShapes;
  }

  /** Has the GPU draw a list in a texture, if it is all one batch that is worth it. Returns how many shapes that was. */
  playInTexture(list: List, choice: Choice, texture: Texture): number {
    const forced = choice === "gpu";
    if (choice === "2d" || !shared.isAvailable(forced) || texture.generation !== shared.generation) return 0;
    const batch = findBatch(list, 0, normal, this.#stamps, shared.maxSide);
    if (batch.end < list.end || batch.shapes < (forced ? 1 : leastShapes)) return 0;
    beginList();
    return gpu.drawIn(texture, list, batch, this.#stamps, this.#canvas) ? batch.shapes : 0;
  }

  /** Plays a batch one way or the other, and says whether the GPU drew it. */
  #playBatch(list: List, batch: Batch, forced: boolean): boolean {
    const painter = this.#painter;
    const costs = this.#costs;
    const began = performance.now();
    if (forced || costs.favourGpu(batch.shapes)) {
      const pen = painter.pen.copy();
      if (gpu.draw(list, batch, pen, this.#stamps, this.#canvas)) {
        const blend = batch.clears ? (pen.opaque ? blends[normal] : "copy") : blends[batch.blend];
        painter.pen = pen;
        painter.drawPicture(shared.canvas, blend);
        costs.addGpuBatch(performance.now() - began);
        return true;
      }
      costs.addGpuBatch(Number.POSITIVE_INFINITY); // or a batch that always fails would always be drawn twice
    }
    painter.play(list, batch.start, batch.end);
    costs.addPlainBatch(batch.shapes, performance.now() - began);
    return false;
  }
}
