// Gathers instances for one draw call, and holds the state that they share.

import type { Bitmap } from "./bitmap";
import { add, erase, multiply, screen, white } from "./pen";
import { instanceWords, rectangle, textureUnits, type Uniforms } from "./program";
import { type Placement, Textures } from "./textures";

/** Few enough to stay in the processor's cache until they are uploaded. */
const maxInstances = 8192;

/** Counts on when a context is restored, so that no lost texture passes for bound. */
let batchNumber = 0;

export class Batch {
  readonly gl: WebGL2RenderingContext;
  readonly uniforms: Uniforms;
  readonly textures: Textures;
  readonly floats = new Float32Array(maxInstances * instanceWords);
  readonly integers = new Int32Array(this.floats.buffer);
  /** How many words are filled. */
  length = 0;
  #unitsInUse = 0;
  #blend = -1;

  constructor(gl: WebGL2RenderingContext, uniforms: Uniforms) {
    this.gl = gl;
    this.uniforms = uniforms;
    this.textures = new Textures(gl);
    batchNumber++;
  }

  /** Draws the instances so far. Their textures stay bound. */
  flush(): void {
    if (this.length === 0) return;
    const { gl } = this;
    gl.bufferData(gl.ARRAY_BUFFER, this.floats, gl.STREAM_DRAW, 0, this.length);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, this.length / instanceWords);
    this.length = 0;
  }

  /** Draws the instances so far, and frees the texture units. */
  finish(): void {
    this.flush();
    batchNumber++;
    this.#unitsInUse = 0;
  }

  /** Makes sure that an image is on the GPU, with its texture bound. */
  use(bitmap: Bitmap): Placement {
    const { placement } = bitmap;
    return placement?.texture.batch === batchNumber && !placement.stale ? placement : this.#bind(bitmap);
  }

  #bind(bitmap: Bitmap): Placement {
    const { gl } = this;
    if (this.#unitsInUse === textureUnits) this.finish();
    gl.activeTexture(gl.TEXTURE0 + this.#unitsInUse);
    if (!bitmap.placement?.texture.handle) bitmap.placement = this.textures.place(bitmap);
    const { placement } = bitmap;
    const { texture } = placement;
    gl.bindTexture(gl.TEXTURE_2D, texture.handle);
    if (placement.stale) this.textures.upload(bitmap, placement);
    if (texture.batch !== batchNumber) {
      texture.batch = batchNumber;
      texture.unit = this.#unitsInUse++;
    }
    return placement;
  }

  /** Sets how instances mix with the picture, by an index into the blends of go:ops. */
  setBlend(blend: number): void {
    if (blend === this.#blend) return;
    this.flush();
    this.#blend = blend;
    const { gl } = this;
    const source = blend === multiply ? gl.DST_COLOR : blend === erase ? gl.ZERO : gl.ONE;
    gl.blendFunc(source, blend === add ? gl.ONE : blend === screen ? gl.ONE_MINUS_SRC_COLOR : gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Replaces each colour of a picture with its alpha minus that colour. */
  invert(width: number, height: number): void {
    const { gl } = this;
    this.flush();
    gl.blendEquationSeparate(gl.FUNC_SUBTRACT, gl.FUNC_ADD);
    gl.blendFuncSeparate(gl.DST_ALPHA, gl.ONE, gl.ZERO, gl.ONE);
    this.floats.set([2 * width, 0, 0, 2 * height, 0, 0, 1, 0, 0, 0]);
    this.integers[7] = (white << 8) | rectangle;
    this.length = instanceWords;
    this.flush();
    gl.blendEquation(gl.FUNC_ADD);
    this.#blend = -1;
  }

  setClip(left: number, top: number, right: number, bottom: number): void {
    this.flush();
    this.gl.uniform4f(this.uniforms.clip, left, top, right, bottom);
  }
}
