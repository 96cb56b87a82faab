// Gathers instances for one draw call, and sets the state that they share.

import type { Bitmap } from "./bitmap";
import { gl } from "./gl";
import { packedView } from "./packed";
import { add, erase, multiply, screen } from "./pen";
import * as program from "./program";
import * as region from "./region";
import { bind } from "./textures";

/** Few enough to stay in the processor's cache until they are uploaded. */
const maxInstances = 8192;

export const floats = new Float32Array(maxInstances * program.instanceWords);
export const integers = new Int32Array(floats.buffer);
/** How many words are filled. */
let length = 0;
/** Numbers the way in which the texture units are given out. It changes whenever they are freed. */
let binding = 1;
let unitsInUse = 0;
let blendInUse = -1;

/** Returns the index of one more instance, for the caller to fill. */
export function next(): number {
  if (length === floats.length) flush();
  length += program.instanceWords;
  return length - program.instanceWords;
}

/** Draws the instances so far. Their textures stay bound. */
function flush(): void {
  if (length > 0) draw(floats.subarray(0, length), length / program.instanceWords);
  length = 0;
}

function draw(words: Float32Array, count: number): void {
  gl.bufferData(gl.ARRAY_BUFFER, words, gl.STREAM_DRAW);
  gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
}

/** Draws the instances so far, and frees the texture units. */
function freeUnits(): void {
  flush();
  binding++;
  unitsInUse = 0;
}

/** Ends a batch. */
export function finish(): void {
  freeUnits();
  blendInUse = -1; // as the context may be lost before the next
}

/** Makes sure that an image is on the GPU, and returns the unit that its texture is bound to. */
export function use(bitmap: Bitmap): number {
  if (bitmap.texture?.binding === binding && !bitmap.stale) return bitmap.texture.unit;
  if (unitsInUse === program.textureUnits) freeUnits();
  gl.activeTexture(gl.TEXTURE0 + unitsInUse);
  const texture = bind(bitmap);
  if (texture.binding !== binding) {
    texture.binding = binding;
    texture.unit = unitsInUse++;
  }
  return texture.unit;
}

/** Draws the packed sprites that begin at an index, straight from the list. */
export function drawPacked(w: Float64Array, first: number, flags: number): void {
  const kind = use(region.bitmap) | flags;
  flush();
  gl.uniform3f(program.header, w[first - 4], w[first - 3], w[first - 2]);
  gl.uniform3ui(
    program.source,
    kind,
    region.bitmap.corner + (region.x | (region.y << 16)),
    region.width | (region.height << 16),
  );
  program.setLayout(gl, true);
  draw(packedView(w, first), w[first - 1]);
  program.setLayout(gl, false);
  gl.uniform3ui(program.source, 0, 0, 0);
}

/** Sets how instances mix with the picture, by an index into the blends of go:ops. */
export function setBlend(blend: number): void {
  if (blend === blendInUse) return;
  flush();
  blendInUse = blend;
  const source = blend === multiply ? gl.DST_COLOR : blend === erase ? gl.ZERO : gl.ONE;
  gl.blendFunc(source, blend === add ? gl.ONE : blend === screen ? gl.ONE_MINUS_SRC_COLOR : gl.ONE_MINUS_SRC_ALPHA);
}

/** Replaces each colour of the picture with its alpha minus that colour. */
export function invert(): void {
  const reach = 2 ** 15; // past any canvas
  flush();
  gl.blendEquationSeparate(gl.FUNC_SUBTRACT, gl.FUNC_ADD);
  gl.blendFuncSeparate(gl.DST_ALPHA, gl.ONE, gl.ZERO, gl.ONE);
  floats.set([reach, 0, 0, reach, 0, 0, 1, 0, 0, 0], next());
  integers[7] = ~255 | program.rectangle;
  flush();
  gl.blendEquationSeparate(gl.FUNC_ADD, gl.FUNC_ADD);
}

/** Takes left, top, right and bottom. */
export function setClip(box: number[]): void {
  flush();
  gl.uniform4fv(program.clip, box);
}
