// Reads a draw list. internal/canvas writes it: op.go has the operations, quad.go the sprites, and sources.go what they show.

import { fullOpacity, sourceShift, sourceWords, spriteWords } from "go:ops";
import type { Images } from "../loader/protocol";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const quad = new Float64Array(8);

export class List {
  readonly w: Float64Array;
  // The same words, in parts.
  readonly floats: Float32Array;
  readonly integers: Int32Array;
  readonly bytes: Uint8Array;

  readonly images: Images;
  /** The index after the operations, at which the sources begin. */
  readonly end: number;
  readonly sources: number;
  /** Changes when a font may have. */
  readonly epoch: number;

  constructor(buffer: ArrayBufferLike, address: number, words: number, images: Images) {
    this.w = new Float64Array(buffer, address, words);
    this.floats = new Float32Array(buffer, address, 2 * words);
    this.integers = new Int32Array(buffer, address, 2 * words);
    this.bytes = new Uint8Array(buffer, address, 8 * words);
    this.images = images;
    this.end = this.w[words - 2] | 0;
    this.sources = ((words - 2 - this.end) / sourceWords) | 0;
    this.epoch = this.w[words - 1];
  }

  copy(): List {
    return new List(this.bytes.slice().buffer, 0, this.w.length, this.images);
  }

  /** Returns the string whose length is at an index. */
  string(at: number): string {
    return decoder.decode(this.bytes.subarray(8 * at + 8, 8 * at + 8 + this.w[at]));
  }

  afterString(at: number): number {
    return at + 1 + ((this.w[at] + 7) >> 3);
  }

  /** Returns the number of the source of the sprite at an index. */
  sourceOf(at: number): number {
    return this.integers[2 * at + 7] >> sourceShift;
  }

  sourceAt(source: number): number {
    return this.end + source * sourceWords;
  }

  /** Returns the sprite at an index as a quad, which is good until the next call. */
  unpack(at: number): Float64Array {
    for (let i = 0; i < 6; i++) quad[i] = this.floats[2 * at + i];
    const tint = this.integers[2 * at + 6];
    quad[6] = tint >>> 8;
    quad[7] = (((this.integers[2 * at + 7] & fullOpacity) / fullOpacity) * (tint & 255)) / 255;
    return quad;
  }

  /** Returns the longer side of the image whose ID is at an index. */
  sideAt(at: number): number {
    const image = this.images.get(this.w[at] | 0);
    return image ? Math.max(image.width, image.height) : 0;
  }

  /** Whether any of the sprites between two indices has an image with a longer side. */
  showsOver(side: number, from: number, to: number): boolean {
    for (let i = from; i < to; i += spriteWords) {
      if (this.sideAt(this.sourceAt(this.sourceOf(i))) > side) return true;
    }
    return false;
  }
}
