// The one WebGL program, which draws every shape as an instance of a square.

import fragment from "./shape.frag.glsl";
import vertex from "./shape.vert.glsl";

/**
 * An instance is ten words:
 *
 *   0-3  floats: the vectors from its centre to the middle of its right side and of its bottom, in pixels
 *   4-6  floats: its centre, and its alpha
 *   7    0xRRGGBB00, plus its kind and its flags
 *   8-9  for an image, its region in the texture as four 16-bit numbers; otherwise floats, the share of each side that is a hole
 */
export const instanceWords = 10;

/** Within this many pixels, a float is right to a sixteenth of one. The GPU draws nothing that reaches further. */
export const nearPixels = 2 ** 20;

/** A kind below this is an image, and names its texture unit. WebGL2 always has 16. */
export const textureUnits = 14;
export const rectangle = 14;
export const circle = 15;

export const smoothFlag = 16;
export const silhouetteFlag = 32;
/** Leaves no alpha, so that normal blending adds the colour. */
export const lightFlag = 64;
/** Gives alpha minus the colour. */
export const invertedFlag = 128;

/** See the shaders. */
export let [size, clip, header, source]: (WebGLUniformLocation | null)[] = [];

/** Sets a context up to draw instances. Returns false if its driver refuses the program. */
export function setUpProgram(gl: WebGL2RenderingContext): boolean {
  const units = Array.from({ length: textureUnits }, (_, unit) => unit);
  // A phone's mediump has 16 bits, which cannot even count the pixels of a 4K canvas.
  const common = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
uniform vec2 size;
const uint RECTANGLE = ${rectangle}u, CIRCLE = ${circle}u;
const uint SMOOTH = ${smoothFlag}u, SILHOUETTE = ${silhouetteFlag}u, LIGHT = ${lightFlag}u, INVERTED = ${invertedFlag}u;
`;
  // GLSL can index samplers only by constants.
  const cases = units.map(
    (u) => `case ${u}u: return textureLod(images[${u}], at / vec2(textureSize(images[${u}], 0)), 0.);`,
  );
  const texelAt = `uniform sampler2D images[${textureUnits}];
vec4 texelAt(uint unit, vec2 at) {
  switch (unit) { ${cases.join(" ")} }
  return vec4(0);
}
`;

  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, texelAt + fragment],
  ] as const) {
    const shader = gl.createShader(type);
    if (!shader) return false;
    gl.shaderSource(shader, common + source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return false;
  // biome-ignore lint/correctness/useHookAtTopLevel: a method of WebGL, and no React hook
  gl.useProgram(program);
  gl.uniform1iv(gl.getUniformLocation(program, "images"), units);

  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  setLayout(gl, false);
  for (const attribute of [0, 1, 2]) {
    gl.enableVertexAttribArray(attribute);
    gl.vertexAttribDivisor(attribute, 1);
  }
  gl.enable(gl.BLEND);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  [size, clip, header, source] = ["size", "clip", "header", "source"].map((name) =>
    gl.getUniformLocation(program, name),
  );
  return true;
}

/** Has the attributes read instances, or else packed sprites. */
export function setLayout(gl: WebGL2RenderingContext, packed: boolean): void {
  const count = packed ? 1 : 3; // the words of the second attribute, and of the third
  const stride = 4 * (4 + 2 * count);
  gl.vertexAttribPointer(0, 4, gl.FLOAT, false, stride, 0);
  gl.vertexAttribPointer(1, count, gl.FLOAT, false, stride, 4 * 4);
  gl.vertexAttribIPointer(2, count, gl.UNSIGNED_INT, stride, 4 * (4 + count));
}
