// Draws a loop's picture on its 2D canvas, and has the GPU draw the runs that are worth it.
// Putting the GPU's picture on that canvas is a hand-over.

import { blends } from "go:ops";
import type { Images, Play, Renderer } from "../loader/protocol";
import { Painter } from "./context2d";
import { Costs, leastShapes, maxHandOvers } from "./costs";
import { type Gpu, lacksGpu, sharedGpu } from "./gpu";
import { normal } from "./pen";
import { Run } from "./run";

/** The fewest words that a shape takes in a list. */
const leastShapeWords = 4;

export class HybridRenderer implements Renderer {
  choice: Renderer["choice"] = "auto";
  gpuShapes = 0;
  readonly #memory: WebAssembly.Memory;
  readonly #painter: Painter;
  readonly #run = new Run();
  readonly #costs = new Costs();
  #gpu: Gpu | null = null;

  constructor(memory: WebAssembly.Memory, context: CanvasRenderingContext2D, images: Images) {
    this.#memory = memory;
    this.#painter = new Painter(context, images);
  }

  readonly play: Play = (address, words) => {
    // A new view each time, because growing the memory invalidates the old one.
    const w = new Float64Array(this.#memory.buffer, address, words);
    this.gpuShapes = 0;
    this.#painter.begin();
    this.#painter.play(w, this.choice === "2d" ? 0 : this.#playRuns(w), words);
    this.#painter.end();
  };

  close(): void {
    this.#gpu?.leave();
    this.#gpu = null;
  }

  /** Plays the list for as long as the GPU may have a part in it, and returns how far that was. */
  #playRuns(w: Float64Array): number {
    const [painter, run] = [this.#painter, this.#run];
    const forced = this.choice === "gpu";
    const least = forced ? 1 : leastShapes;
    let handOvers = 0;
    let at = 0;
    while (w.length - at >= least * leastShapeWords && (forced || handOvers < maxHandOvers) && !lacksGpu(forced)) {
      if (this.#gpu?.maxSide === 0) break;
      run.find(w, at, painter.pen, painter.region, this.#gpu?.maxSide ?? Number.POSITIVE_INFINITY);
      if (run.shapes >= least) {
        if (!this.#gpu) {
          this.#gpu = sharedGpu(forced);
          this.#gpu?.join();
          continue; // its limit on images may shorten the run
        }
        if (this.#playRun(w, this.#gpu, forced)) handOvers++;
        at = run.end;
      }
      painter.play(w, at, run.next);
      at = run.next;
    }
    return at;
  }

  /** Plays the run one way or the other, and says whether the GPU drew it. */
  #playRun(w: Float64Array, gpu: Gpu, forced: boolean): boolean {
    const [painter, run, costs] = [this.#painter, this.#run, this.#costs];
    const began = performance.now();
    if (forced || costs.favourGpu(run.shapes)) {
      const { width, height } = painter.context.canvas;
      const pen = painter.pen.copy();
      if (gpu.draw(w, run, pen, painter.region, width, height)) {
        painter.pen = pen;
        painter.drawPicture(gpu.canvas, run.clears ? (pen.opaque ? blends[normal] : "copy") : blends[run.blend]);
        costs.addGpuRun(performance.now() - began);
        this.gpuShapes += run.shapes;
        return true;
      }
      costs.addGpuRun(Number.POSITIVE_INFINITY); // or a run that always fails would always be drawn twice
    }
    painter.play(w, run.start, run.end);
    costs.addPlainRun(run.shapes, performance.now() - began);
    return false;
  }
}
