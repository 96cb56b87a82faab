// Holds a page's frames until asked for some. They are Chrome's own
// frames, but each is stamped 1/60 s after the last, so every one runs exactly one update.

const timeoutMs = 30_000;
const realFrame = requestAnimationFrame.bind(window);
let waiting: FrameRequestCallback | undefined;
let frames = 0;
let crossings = 0;

window.requestAnimationFrame = (callback) => {
  waiting = callback;
  return 1;
};

function frame(): void {
  const callback = waiting;
  waiting = undefined;
  callback?.((frames++ * 1000) / 60);
}

const stopwatch = {
  async started(): Promise<void> {
    while (!waiting) {
      if (performance.now() > timeoutMs) throw new Error("The page has asked for no frame.");
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  },

  /** Runs frames without waiting for the display, which is enough for the compilers to optimise them. */
  async runAtOnce(count: number): Promise<void> {
    for (let i = 1; i <= count; i++) {
      frame();
      if (i % 20 === 0) await new Promise(realFrame);
    }
  },

  /** Runs one frame in each of Chrome's. It resolves a frame later, as the last one is painted after its script. */
  play(count: number): Promise<void> {
    return new Promise((resolve) => {
      realFrame(function next() {
        if (count === 0) return resolve();
        count--;
        frame();
        realFrame(next);
      });
    });
  },

  /**
   * Returns the mean of Go's allocations over some frames, and the median of its
   * calls to JavaScript: now and then its scheduler reads the clock once more.
   */
  count(count: number, mallocs: () => number, run = frame): { crossings: number; allocations: number } {
    const first = mallocs();
    const before = mallocs();
    const each = Array.from({ length: count }, () => {
      crossings = 0;
      run();
      return crossings;
    }).sort((a, b) => a - b);
    return { crossings: each[count >> 1], allocations: (mallocs() - before - (before - first)) / count };
  },

  /** Call before the wasm loads. Counting slows it, so a page that counts is not timed. */
  countCrossings(): void {
    const instantiate = WebAssembly.instantiate;
    const counting = (module: WebAssembly.Module, imports: WebAssembly.Imports): Promise<WebAssembly.Instance> => {
      for (const [name, call] of Object.entries(imports.gojs)) {
        imports.gojs[name] = (stack: number): void => {
          crossings++;
          if (typeof call === "function") call(stack);
        };
      }
      return instantiate(module, imports);
    };
    Object.assign(WebAssembly, { instantiate: counting });
  },

  /** Resolves with the time, since the page began to load, at which it first paints a rectangle. */
  firstPicture(): Promise<number> {
    const context = CanvasRenderingContext2D.prototype;
    const fillRect = context.fillRect;
    return new Promise((resolve) => {
      context.fillRect = function (x, y, width, height) {
        fillRect.call(this, x, y, width, height);
        if (width === 150) resolve(performance.now());
      };
    });
  },
};

Object.assign(window, { stopwatch });

export {};
