// Decides for renderer="auto" which runs are worth a hand-over from the GPU, by timing both ways.

/** A shorter run is never worth one. */
export const leastShapes = 500;
/** The most in one frame. */
export const maxHandOvers = 4;

/** Until it has been timed, the 2D context is taken to be as quick as it ever is. */
const leastMsPerShape = 0.0002;
/** After this many runs in 2D the GPU is tried again, and then after twice as many each time. */
const firstRetry = 300;

/** The median of the last five times, which a compilation or a pause for garbage does not move. */
function median(times: number[]): number {
  return times.toSorted((a, b) => a - b)[2];
}

export class Costs {
  readonly #gpuMsPerRun: number[] = Array(5).fill(0);
  readonly #plainMsPerShape: number[] = Array(5).fill(leastMsPerShape);
  #gpuRuns = 0;
  #plainRuns = 0;
  #retryAfter = firstRetry;

  favourGpu(shapes: number): boolean {
    return median(this.#gpuMsPerRun) <= shapes * median(this.#plainMsPerShape);
  }

  addGpuRun(ms: number): void {
    this.#gpuMsPerRun[this.#gpuRuns++ % 5] = ms;
  }

  addPlainRun(shapes: number, ms: number): void {
    this.#plainMsPerShape[this.#plainRuns++ % 5] = ms / shapes;
    if (this.#plainRuns === this.#retryAfter) {
      this.#retryAfter *= 2;
      this.#gpuMsPerRun.fill(0);
    }
  }
}
