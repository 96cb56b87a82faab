// Holds a page's frames until asked for some. They are Chrome's own
// frames, but each is stamped 1/60 s after the last, so every one runs exactly one update.

const timeoutMs = 30_000;
const realFrame = requestAnimationFrame.bind(window);
const realNow = performance.now.bind(performance);
const waiting = new Map<number, FrameRequestCallback>();
let requests = 0;
let frames = 0;
let crossings = 0;
let setUp: Promise<void> | undefined;

const webGl = { watched: false, draws: 0, inFull: true };

window.requestAnimationFrame = (callback) => {
  waiting.set(++requests, callback);
  return requests;
};
window.cancelAnimationFrame = (request) => void waiting.delete(request);

function frame(): void {
  const callbacks = [...waiting.values()];
  if (callbacks.length === 0) throw new Error("The page has stopped asking for frames.");
  waiting.clear();
  stopwatch.nowMs = (frames++ * 1000) / 60;
  for (const callback of callbacks) callback(stopwatch.nowMs);
}

/** Which parameter of each draw call says how many vertices or instances it has. */
const countParameter = { drawArrays: 2, drawElements: 1, drawArraysInstanced: 3, drawElementsInstanced: 4 };

/**
 * For a page that must draw each frame with WebGL. Call it before the page's scripts, which may keep WebGL's functions.
 * Counts WebGL's draw calls, and cuts each short unless `inFull` is set. The page's thread makes the same calls
 * and uploads either way, but a GPU that is software would take a second over a frame, and fall ever further behind.
 */
function watchWebGl(): void {
  webGl.watched = true;
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const [name, index] of Object.entries(countParameter)) {
      const draw = Reflect.get(prototype, name);
      if (!draw) continue;
      Reflect.set(prototype, name, function (this: unknown, ...parameters: number[]) {
        webGl.draws++;
        if (!webGl.inFull) parameters[index] = Math.min(parameters[index], 3);
        draw.apply(this, parameters);
      });
    }
  }
}

const stopwatch = {
  /** The latest frame's timestamp. */
  nowMs: 0,

  watchWebGl,

  /** For a library that asks for frames before its scene is set up. */
  waitFor(promise: Promise<void>): void {
    setUp = promise;
  },

  async started(): Promise<void> {
    await setUp;
    // The loader asks for frames of its own while the program loads.
    await document.querySelector<Element & { ready?: Promise<void> }>("frame-loop")?.ready;
    while (waiting.size === 0) {
      if (realNow() > timeoutMs) throw new Error("The page has asked for no frame.");
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  },

  /** Runs frames without waiting for the display, which is enough for the compilers to optimise them. */
  async warmUp(count: number): Promise<void> {
    await stopwatch.started();
    webGl.inFull = false;
    frame(); // it may equal the picture at the start, and then Frameloop does not draw it
    for (let i = 1; i <= count; i++) {
      frame();
      if (i % 20 === 0) await new Promise(realFrame);
    }
    await stopwatch.play(2);
  },

  /** Plays one frame whose draw calls are not cut short, for its picture. */
  playInFull(): Promise<void> {
    webGl.inFull = true;
    return stopwatch.play(1);
  },

  /** Runs one frame in each of Chrome's. It resolves a frame later, as the last one is painted after its script. */
  play(count: number): Promise<void> {
    return new Promise((resolve, reject) => {
      realFrame(function next() {
        if (count-- === 0) return resolve();
        try {
          const { draws } = webGl;
          frame();
          if (webGl.watched && webGl.draws === draws) throw new Error("A frame drew nothing with WebGL.");
          realFrame(next);
        } catch (error) {
          reject(error);
        }
      });
    });
  },

  /** Returns how often the next frame puts a WebGL canvas on a 2D one. Counting slows a page, so it is not timed. */
  async countHandOvers(): Promise<number> {
    const context = CanvasRenderingContext2D.prototype;
    const { drawImage } = context;
    let handOvers = 0;
    context.drawImage = function (source: CanvasImageSource, ...place: number[]) {
      if (source instanceof HTMLCanvasElement && source.getContext("webgl2")) handOvers++;
      Reflect.apply(drawImage, this, [source, ...place]);
    };
    await stopwatch.play(1);
    context.drawImage = drawImage;
    return handOvers;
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
    // The loop reads the clock once more in a frame that may be late. By this clock none is, on however busy a machine.
    performance.now = () => stopwatch.nowMs;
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
