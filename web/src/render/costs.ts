// Decides for renderer="auto" which batches are worth a hand-over from the GPU, by timing both ways.

/** A shorter batch is never worth one. */
export const leastShapes = 500;
/** The most in one frame. */
export const maxHandOvers = 4;

/** Until it has been timed, the 2D context is taken to be as quick as it ever is. */
const leastMsPerShape = 0.0002;
/** After this many batches in 2D the GPU is tried again, and then after twice as many each time. */
const firstRetry = 300;

/** The median of the last five times, which a compilation or a pause for garbage does not move. */
function median(times: number[]): number {
  return times.toSorted((a, b) => a - b)[2];
}

export class Costs {
  readonly #gpuMsPerBatch: number[] = Array(5).fill(0);
  readonly #plainMsPerShape: number[] = Array(5).fill(leastMsPerShape);
  #gpuBatches = 0;
  #plainBatches = 0;
  #retryAfter = firstRetry;

  favourGpu(shapes: number): boolean {
    return median(this.#gpuMsPerBatch) <= shapes * median(this.#plainMsPerShape);
  }

  addGpuBatch(ms: number): void {
    this.#gpuMsPerBatch[this.#gpuBatches++ % 5] = ms;
  }

  addPlainBatch(shapes: number, ms: number): void {
    this.#plainMsPerShape[this.#plainBatches++ % 5] = ms / shapes;
    if (this.#plainBatches === this.#retryAfter) {
      this.#retryAfter *= 2;
      this.#gpuMsPerBatch.fill(0);
    }
  }
}
