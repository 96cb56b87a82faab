// The one WebGL context that all loops share: a page may have only about 16.

import { Batch } from "./batch";
import { drawRun } from "./instances";
import type { Pen } from "./pen";
import { setUpProgram } from "./program";
import type { Region } from "./region";
import type { Run } from "./run";

/** The canvas shrinks to what this many runs in a row have needed. Each hand-over may copy all of it. */
const runsPerFit = 256;

export class Gpu {
  readonly canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  #batch?: Batch; // none while the context is lost
  #users = 0;
  #runs = 0;
  #widest = 1;
  #tallest = 1;

  constructor(canvas: HTMLCanvasElement, gl: WebGL2RenderingContext) {
    this.canvas = canvas;
    this.#gl = gl;
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // or it is never restored
      this.#batch?.textures.lose();
      this.#batch = undefined;
    });
    canvas.addEventListener("webglcontextrestored", () => this.#setUp());
    this.#setUp();
  }

  /** The longest side that an image may have, or 0 while nothing can be drawn. */
  get maxSide(): number {
    return this.#gl.isContextLost() ? 0 : (this.#batch?.textures.maxSide ?? 0);
  }

  join(): void {
    this.#users++;
  }

  leave(): void {
    if (--this.#users === 0) this.canvas.width = this.canvas.height = 1;
  }

  /** Draws a run in the canvas's bottom left corner, and moves the pen on. Returns false if that has failed. */
  draw(w: Float64Array, run: Run, pen: Pen, region: Region, width: number, height: number): boolean {
    const [gl, batch] = [this.#gl, this.#batch];
    if (!batch || !this.#fit(width, height)) return false;
    gl.viewport(0, 0, width, height);
    gl.uniform2f(batch.uniforms.size, width, height);
    const color = run.clears ? w[run.start + 1] : 0;
    const alpha = (color & 255) / 255;
    const channel = (shift: number): number => (((color >> shift) & 255) / 255) * alpha;
    gl.clearColor(channel(24), channel(16), channel(8), alpha);
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (run.clears) pen.clear(color);
    return drawRun(batch, w, run, pen, region, [0, 0, width, height]) && !gl.isContextLost();
  }

  #setUp(): void {
    const uniforms = setUpProgram(this.#gl);
    this.#batch = uniforms && new Batch(this.#gl, uniforms);
  }

  #fit(width: number, height: number): boolean {
    const { canvas } = this;
    this.#widest = Math.max(this.#widest, width);
    this.#tallest = Math.max(this.#tallest, height);
    if (canvas.width < width || canvas.height < height || ++this.#runs === runsPerFit) {
      if (canvas.width !== this.#widest) canvas.width = this.#widest;
      if (canvas.height !== this.#tallest) canvas.height = this.#tallest;
    }
    if (this.#runs === runsPerFit) [this.#runs, this.#widest, this.#tallest] = [0, 1, 1];
    // A GPU gives fewer pixels than were asked for, where it has no room for them.
    return this.#gl.drawingBufferWidth === canvas.width && this.#gl.drawingBufferHeight === canvas.height;
  }
}

/** Undefined until it is asked for, and null if there is none. */
let hardware: Gpu | null | undefined;
let software: Gpu | null | undefined;

/** Makes the context at its first use. */
export function sharedGpu(allowSoftware: boolean): Gpu | null {
  if (hardware === undefined) hardware = open(true);
  if (hardware || !allowSoftware) return hardware;
  if (software === undefined) software = open(false);
  return software;
}

/** Whether sharedGpu is known to give nothing. */
export function lacksGpu(allowSoftware: boolean): boolean {
  return (allowSoftware ? software : hardware) === null;
}

function open(failIfMajorPerformanceCaveat: boolean): Gpu | null {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
  const gl = canvas.getContext("webgl2", { failIfMajorPerformanceCaveat, antialias: false, depth: false });
  return gl && !(failIfMajorPerformanceCaveat && isSoftware(gl)) ? new Gpu(canvas, gl) : null;
}

/** Browsers may ignore failIfMajorPerformanceCaveat. WebKit also hides the driver's name, so there only timing can tell. */
function isSoftware(gl: WebGL2RenderingContext): boolean {
  // Firefox names the driver without the extension, and logs a warning if that is asked for.
  const name = gl.getParameter(gl.RENDERER);
  const info = name === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
  return /SwiftShader|llvmpipe|softpipe|Basic Render/.test(info ? gl.getParameter(info.UNMASKED_RENDERER_WEBGL) : name);
}
