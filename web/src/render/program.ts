// The one WebGL program, which draws every shape as an instance of a square.

import { fullOpacity, sourceShift } from "go:ops";
import fragment from "./shape.frag.glsl";
import vertex from "./shape.vert.glsl";

/**
 * An instance is twelve words. A sprite of a list is the first eight, with the number of its source in place of the kind.
 *
 *   0-5   floats: its top left corner, and the vectors along its top and its left side, in pixels
 *   6     0xRRGGBBAA
 *   7     its kind and its flags, shifted left by sourceShift, and an opacity out of fullOpacity
 *   8-11  floats: for an image, its region in the texture; otherwise the share of each side that is a hole, and that is rounded
 */
export const instanceWords = 12;

/** Within this many pixels, a float is right to a sixteenth of one. The GPU draws nothing that reaches further. */
export const nearPixels = 2 ** 20;

/** A kind below this is an image, and names its texture unit. WebGL2 always has 16 for each shader. */
export const textureUnits = 14;
export const rectangle = 14;
export const circle = 15;

/** The table of sources is a texture of this width, on the unit after the images'. See sprites.ts. */
export const tableColumns = 256;

export const smoothFlag = 16;
export const silhouetteFlag = 32;
/** Leaves no alpha, so that normal blending adds the colour. */
export const lightFlag = 64;
/** Gives alpha minus the colour. */
export const invertedFlag = 128;

/** See the shaders. */
export let [size, clip, spriteFlags]: (WebGLUniformLocation | null)[] = [];

/** Sets a context up to draw instances. Returns false if its driver refuses the program. */
export function setUpProgram(gl: WebGL2RenderingContext): boolean {
  const units = Array.from({ length: textureUnits }, (_, unit) => unit);
  // A phone's mediump has 16 bits, which cannot even count the pixels of a 4K canvas.
  const common = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
uniform vec3 size;
const uint SHIFT = ${sourceShift}u, FULL = ${fullOpacity}u, COLUMNS = ${tableColumns}u;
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
  gl.uniform1i(gl.getUniformLocation(program, "sources"), textureUnits);

  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  setLayout(gl, instanceWords);
  for (const attribute of [0, 1, 2, 3]) {
    gl.enableVertexAttribArray(attribute);
    gl.vertexAttribDivisor(attribute, 1);
  }
  gl.enable(gl.BLEND);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  [size, clip, spriteFlags] = ["size", "clip", "spriteFlags"].map((name) => gl.getUniformLocation(program, name));
  gl.uniform1i(spriteFlags, -1);
  return true;
}

/** Has the attributes read instances of so many words. */
export function setLayout(gl: WebGL2RenderingContext, words: number): void {
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 4 * words, 0);
  gl.vertexAttribPointer(1, 4, gl.FLOAT, false, 4 * words, 4 * 2);
  gl.vertexAttribIPointer(2, 2, gl.UNSIGNED_INT, 4 * words, 4 * 6);
  gl.vertexAttribPointer(3, 4, gl.FLOAT, false, 4 * words, 4 * (words - 4));
}
