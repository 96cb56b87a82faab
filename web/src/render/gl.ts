// The one WebGL context that all loops share: a page may have only about 16.

import { setUpProgram } from "./program";

export let canvas: HTMLCanvasElement;
export let gl: WebGL2RenderingContext;
/** Counts from 1 how often the context has been made or restored. */
export let generation = 0;
/** The longest side that an image may have, or 0 while nothing can be drawn. */
export let maxSide = 0;

/** Undefined until it has been tried. */
let hasHardware: boolean | undefined;
let hasAny: boolean | undefined;

/** Reports whether there is a context to use, or undefined if only `open` can tell. */
export function isAvailable(allowSoftware: boolean): boolean | undefined {
  return (allowSoftware ? hasAny : hasHardware) && maxSide > 0;
}

export function open(allowSoftware: boolean): void {
  hasHardware ??= create(true);
  if (hasHardware || allowSoftware) hasAny = hasHardware || create(false);
}

function create(failIfMajorPerformanceCaveat: boolean): boolean {
  canvas = document.createElement("canvas");
  const made = canvas.getContext("webgl2", { failIfMajorPerformanceCaveat, antialias: false, depth: false });
  if (!made || (failIfMajorPerformanceCaveat && isSoftware(made))) return false;
  gl = made;
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // or it is never restored
    maxSide = 0;
  });
  canvas.addEventListener("webglcontextrestored", setUp);
  setUp();
  return true;
}

function setUp(): void {
  generation++;
  // Apple's GPUs take a flat varying from a triangle's first vertex, and imitating WebGL's last is slow.
  const provoking = gl.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  maxSide = setUpProgram(gl) ? gl.getParameter(gl.MAX_TEXTURE_SIZE) : 0;
}

/** Browsers may ignore failIfMajorPerformanceCaveat. WebKit also hides the driver's name, so there only timing can tell. */
function isSoftware(gl: WebGL2RenderingContext): boolean {
  // Firefox names the driver without the extension, and logs a warning if that is asked for.
  const name = gl.getParameter(gl.RENDERER);
  const info = name === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
  return /SwiftShader|llvmpipe|softpipe|Basic Render/.test(info ? gl.getParameter(info.UNMASKED_RENDERER_WEBGL) : name);
}
