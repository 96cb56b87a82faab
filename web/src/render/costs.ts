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
class Median {
  value: number;
  readonly #times: Float64Array;
  readonly #sorted = new Float64Array(5);
  #count = 0;

  constructor(assumed: number) {
    this.value = assumed;
    this.#times = new Float64Array(5).fill(assumed);
  }

  add(ms: number): void {
    this.#times[this.#count++ % 5] = ms;
    this.#sorted.set(this.#times);
    this.value = this.#sorted.sort()[2];
  }
}

export class Costs {
  #gpuMsPerRun = new Median(0);
  readonly #plainMsPerShape = new Median(leastMsPerShape);
  #plainRuns = 0;
  #retryAfter = firstRetry;

  favourGpu(shapes: number): boolean {
    return this.#gpuMsPerRun.value <= shapes * this.#plainMsPerShape.value;
  }

  addGpuRun(ms: number): void {
    this.#gpuMsPerRun.add(ms);
  }

  addPlainRun(shapes: number, ms: number): void {
    this.#plainMsPerShape.add(ms / shapes);
    if (++this.#plainRuns === this.#retryAfter) {
      this.#retryAfter *= 2;
      this.#gpuMsPerRun = new Median(0);
    }
  }
}
