// Notices a slow GPU for renderer="auto". That costs the page's thread nothing, and shows only as frames that come late.
// A cap, a slow display or a slow scene looks the same. So this tries 2D for a few frames, and keeps it only if frames then come sooner.

/** A frame is late after this long, which is 45 a second. */
const lateMs = 22;
/** How many frames are timed each way. */
const frames = 9;
/** 2D must take at most this share of the GPU's time between frames. */
const clearGain = 0.8;
/** 2D is not tried if at this speed it would be late too. */
const leastMsPerShape = 0.001;
/** A verdict holds for this many frames, and each later one for twice as many. */
const firstHold = 300;

export class Lateness {
  avoidsGpu = false;
  #gapsMs: number[] = [];
  #lastMs?: number;
  #gpuGapMs = 0;
  #framesHeld = 0;
  #nextHold = firstHold;

  /** Call it after each frame. */
  addFrame(gpuShapes: number): void {
    if (this.#framesHeld > 0) {
      if (--this.#framesHeld === 0) this.avoidsGpu = false;
      return;
    }
    if (gpuShapes === 0 && !this.avoidsGpu) {
      this.#lastMs = undefined;
      return;
    }
    const nowMs = performance.now();
    const gapMs = nowMs - (this.#lastMs ?? nowMs);
    if (this.#lastMs !== undefined) this.#gapsMs.push(gapMs);
    this.#lastMs = nowMs;
    const farWorse = this.avoidsGpu && gapMs > 3 * this.#gpuGapMs;
    if (this.#gapsMs.length < frames && !farWorse) return;

    const medianMs = this.#gapsMs.sort((a, b) => a - b)[frames >> 1];
    this.#gapsMs = [];
    if (this.avoidsGpu) {
      this.avoidsGpu = !farWorse && medianMs <= clearGain * this.#gpuGapMs;
      this.#lastMs = undefined;
      this.#framesHeld = this.#nextHold;
      this.#nextHold *= 2;
    } else {
      this.#gpuGapMs = medianMs;
      this.avoidsGpu = medianMs > lateMs && gpuShapes * leastMsPerShape < clearGain * medianMs;
    }
  }
}
