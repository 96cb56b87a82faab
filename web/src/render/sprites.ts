// Draws the images of a batch. The GPU reads a long stretch of sprites where it lies in the list, and looks their sources up in a table.

import { fullOpacity, sourceShift, spriteWords } from "go:ops";
import type { Bitmap, Texture } from "./bitmap";
import * as buffer from "./buffer";
import { floats, integers } from "./buffer";
import { copiesOf, ownColors } from "./copies";
import { generation, gl } from "./gl";
import type { List } from "./list";
import { nearPixels, silhouetteFlag, smoothFlag, tableColumns, textureUnits } from "./program";
import * as region from "./region";
import { create, free, textureOf } from "./textures";

/** Fewer sprites than this are copied among the other instances, which costs less than a draw call. */
const leastInPlace = 512;

/** Four numbers for each source, as shape.vert.glsl reads them. A width of 0 is for an image that is not there. */
let table = new Float32Array(0);
/** For each source, the binding that its row is good for. */
let bindings = new Int32Array(0);
let tableTexture: Texture | undefined;
let tableChanged = false;
const row = new Float32Array(4);

/** Adds the sprites between two indices. */
export function addSprites(list: List, from: number, to: number, flags: number): void {
  if (bindings.length < list.sources) {
    bindings = new Int32Array(tableColumns * 2 ** Math.ceil(Math.log2(Math.ceil(list.sources / tableColumns))));
    table = new Float32Array(4 * bindings.length);
    freeTable();
  }
  if (to - from >= leastInPlace * spriteWords) from = drawInPlace(list, from, to, flags);

  const words = list.integers;
  for (let i = 2 * from; i < 2 * to; i += 2 * spriteWords) {
    const source = words[i + 7] >> sourceShift;
    if (bindings[source] !== buffer.binding) setRow(source, bitmapFor(list, source));
    if (table[4 * source + 2] === 0) continue;
    const first = table[4 * source] | 0;
    const n = buffer.next();
    for (let k = 0; k < 7; k++) integers[n + k] = words[i + k];
    integers[n + 7] = (((first >> 16) | flags) << sourceShift) | (words[i + 7] & fullOpacity);
    floats[n + 8] = first & 65535;
    for (let k = 1; k < 4; k++) floats[n + 8 + k] = table[4 * source + k];
  }
}

/** Draws sprites for as long as their textures fit in the units, and returns the index at which it stopped. */
function drawInPlace(list: List, from: number, to: number, flags: number): number {
  let i = from;
  for (let unbound = list.sources; unbound > 0; unbound--) {
    i = nextUnbound(list.integers, i, to);
    if (i === to) break;
    const source = list.sourceOf(i);
    const bitmap = bitmapFor(list, source);
    if (bitmap && !buffer.hasUnitFor(textureOf(bitmap))) to = i;
    else setRow(source, bitmap);
  }
  if (to === from) return from;

  gl.activeTexture(gl.TEXTURE0 + textureUnits);
  const rows = bindings.length / tableColumns;
  if (tableTexture?.generation !== generation) {
    tableTexture = create(tableColumns, rows, gl.RGBA32F, gl.NEAREST);
    gl.activeTexture(gl.TEXTURE0 + textureUnits);
    gl.bindTexture(gl.TEXTURE_2D, tableTexture.handle);
    tableChanged = true;
  }
  if (tableChanged) {
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, tableColumns, rows, gl.RGBA, gl.FLOAT, table);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    tableChanged = false;
  }
  buffer.drawSprites(list, from, to, flags);
  return to;
}

/** Returns the index of the first sprite whose source has no row in this binding. */
function nextUnbound(words: Int32Array, from: number, to: number): number {
  const binding = buffer.binding;
  const known = bindings;
  let i = from;
  while (i < to && known[words[2 * i + 7] >> sourceShift] === binding) i += spriteWords;
  return i;
}

export function freeTable(): void {
  if (tableTexture) free(tableTexture);
}

/** Makes a source the current region, and returns the bitmap to draw it from. */
function bitmapFor(list: List, source: number): Bitmap | undefined {
  const at = list.sourceAt(source);
  const halvingsX = list.w[at + 6] | 0;
  const halvingsY = list.w[at + 7] | 0;
  const halved = halvingsX + halvingsY > 0;
  if (!region.read(list, at, halved)) return undefined;
  return halved ? copiesOf(region.bitmap).get(ownColors, halvingsX, halvingsY) : region.bitmap;
}

function setRow(source: number, bitmap: Bitmap | undefined): void {
  if (bitmap) bind(bitmap);
  else row[2] = 0;
  bindings[source] = buffer.binding;
  for (let k = 0; k < 4; k++) {
    tableChanged ||= table[4 * source + k] !== row[k];
    table[4 * source + k] = row[k];
  }
}

/** Binds the bitmap of the current region, or a copy of that region, and leaves its numbers in `row`. */
function bind(bitmap: Bitmap): void {
  const kind =
    buffer.use(textureOf(bitmap)) | (region.smooth ? smoothFlag : 0) | (region.silhouette ? silhouetteFlag : 0);
  const original = bitmap === region.bitmap;
  row[0] = (kind << 16) + (bitmap.corner & 65535) + (original ? region.x : 0);
  row[1] = (bitmap.corner >> 16) + (original ? region.y : 0);
  row[2] = original ? region.width : bitmap.width;
  row[3] = original ? region.height : bitmap.height;
}

/** Adds the Image whose arguments are at an index. Returns false if it reaches too far for a GPU's floats. */
export function addImage(list: List, at: number, flags: number): boolean {
  const { w } = list;
  if (!region.read(list, at, true)) return true;
  const reach = Math.abs(w[at + 8]) + Math.abs(w[at + 9]) + Math.abs(w[at + 10]) + Math.abs(w[at + 11]);
  if (!(reach < 2 * nearPixels)) return false;
  bind(region.chooseHalvings(w, at + 6) ? copiesOf(region.bitmap).get(ownColors) : region.bitmap);
  const n = buffer.next();
  for (let k = 0; k < 6; k++) floats[n + k] = w[at + 6 + k];
  integers[n + 6] = (w[at + 12] << 8) | 255;
  integers[n + 7] = buffer.look((row[0] >> 16) | flags, w[at + 13]);
  floats.set(row, n + 8);
  floats[n + 8] = row[0] & 65535;
  return true;
}
