// Gathers instances for one draw call, and sets the state that they share.

import { fullOpacity, sourceShift, spriteWords } from "go:ops";
import type { Texture } from "./bitmap";
import { gl } from "./gl";
import type { List } from "./list";
import { add, erase, multiply, screen } from "./pen";
import * as program from "./program";

/** Few enough to stay in the processor's cache until they are uploaded. */
const maxInstances = 4096;

export const floats = new Float32Array(maxInstances * program.instanceWords);
export const integers = new Int32Array(floats.buffer);
/** How many words are filled. */
let length = 0;
/** Numbers the way in which the texture units are given out. It changes whenever they are freed. */
export let binding = 1;
let unitsInUse = 0;
let blendInUse = -1;

/** Returns the index of one more instance, for the caller to fill. */
export function next(): number {
  if (length === floats.length) flush();
  length += program.instanceWords;
  return length - program.instanceWords;
}

/** Returns the word of an instance that has its kind, its flags and its opacity. */
export function look(kind: number, opacity: number): number {
  return (kind << sourceShift) | (opacity * fullOpacity + 0.5);
}

/** Draws the instances so far. Their textures stay bound. */
export function flush(): void {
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

/** Whether a texture can have a unit with no other losing its own. */
export function hasUnitFor(texture: Texture | undefined): boolean {
  return texture?.binding === binding || unitsInUse < program.textureUnits;
}

/** Binds a texture for the instances that follow, and returns its unit. */
export function use(texture: Texture): number {
  if (texture.binding !== binding) {
    if (unitsInUse === program.textureUnits) freeUnits();
    gl.activeTexture(gl.TEXTURE0 + unitsInUse);
    gl.bindTexture(gl.TEXTURE_2D, texture.handle);
    texture.binding = binding;
    texture.unit = unitsInUse++;
  }
  return texture.unit;
}

/** Draws the sprites between two indices, straight from a list. */
export function drawSprites(list: List, from: number, to: number, flags: number): void {
  flush();
  gl.uniform1i(program.spriteFlags, flags);
  program.setLayout(gl, 2 * spriteWords);
  draw(list.floats.subarray(2 * from, 2 * to), (to - from) / spriteWords);
  program.setLayout(gl, program.instanceWords);
  gl.uniform1i(program.spriteFlags, -1);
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
  floats.set([-reach, -reach, 2 * reach, 0, 0, 2 * reach, 0, 0, 0, 0, 0, 0], next());
  integers[6] = -1;
  integers[7] = (program.rectangle << sourceShift) | fullOpacity;
  flush();
  gl.blendEquationSeparate(gl.FUNC_ADD, gl.FUNC_ADD);
}

/** Takes left, top, right and bottom. */
export function setClip(box: number[]): void {
  flush();
  gl.uniform4fv(program.clip, box);
}
