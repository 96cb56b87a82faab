// A stamp is a picture of a path, or of a piece of a text, that the browser has drawn and the GPU keeps.
// Each loop has its own, as fonts belong to documents. internal/canvas/key.go says which shapes share them.

import { sourceShift } from "go:ops";
import type { Texture } from "./bitmap";
import * as buffer from "./buffer";
import { floats, integers } from "./buffer";
import { cssColor } from "./context2d";
import { generation } from "./gl";
import { silhouetteFlag, smoothFlag } from "./program";
import { free, Page, upload } from "./textures";

export type Box = [left: number, top: number, right: number, bottom: number];

export interface Stamp {
  texture: Texture;
  corner: number;
  /** Its own pixels, from the origin of what it shows. */
  left: number;
  top: number;
  width: number;
  height: number;
  /** It has colours of its own, as an emoji does, and so cannot be tinted. */
  colored: boolean;
  /** The part of it where one more letter overlaps, once that has been needed. */
  deeper?: Stamp;
}

/** What is known of one key. */
export interface Entry<Content = unknown> {
  key: number;
  sightings: number;
  content?: Content;
}

/** 32 MB. When they are full, all stamps are dropped. */
const maxPages = 8;
const maxEntries = 1 << 14;
const recentEntries = 256;
/** A shape recurs once it has been seen this often. */
const leastSightings = 4;
/** How many shapes may begin to recur in one frame. It spreads the making of a crowd's stamps over several. */
const newPerFrame = 128;
/** If the pages fill twice within this many frames, the scene needs more than they hold. It then gets no stamps for a while. */
const leastFramesPerFill = 4;
const restFrames = 600;
/** The transparent pixels around a stamp, for smoothing. */
const border = 2;

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/**
 * Returns the level of a stamp for an axis that is drawn as a vector of pixels, given the square of its length.
 * The stamp is then 1.6 to 2.3 times as long, and stays sharp when it is resampled.
 */
export function levelFor(square: number): number {
  float[0] = 1.6 * 1.6 * square;
  return (floatBits[0] >> 23) - 126; // its exponent, which is far quicker than a logarithm
}

export function scaleOf(level: number): number {
  return 2 ** (level / 2);
}

export class Stamps {
  frame = 0;
  /** Whether no shape of this list has had a price so far. */
  allRecur = true;
  /** By the low bits of their keys, which a Map finds more quickly. */
  readonly #entries = new Map<number, Entry>();
  /** Some of those by their lowest bits, which is quicker still. */
  readonly #recent: (Entry | undefined)[] = Array(recentEntries).fill(undefined);
  /** What texts share, by font and line width. See texts.ts. */
  readonly faces = new Map<string, unknown>();
  #pages: Page[] = [];
  #newLeft = newPerFrame;
  #filledIn = -leastFramesPerFill;
  #restsUntil = 0;
  #epoch = 0;
  readonly #canvas: HTMLCanvasElement;
  #context?: CanvasRenderingContext2D;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  /** Where stamps are drawn. It is in software, as each is read back. */
  get context(): CanvasRenderingContext2D {
    this.#context ??= this.#canvas.ownerDocument
      .createElement("canvas")
      .getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
    return this.#context;
  }

  /** Whether stamps that only improve on others are welcome. */
  get hasRoom(): boolean {
    return this.#pages.length <= maxPages / 2 && this.#newLeft > 0;
  }

  /** Call it before each list. */
  check(epoch: number): void {
    this.allRecur = true;
    const lost = this.#pages.length > 0 && this.#pages[0].texture.generation !== generation;
    if (lost || epoch !== this.#epoch || this.faces.size > maxEntries / 16) this.drop();
    this.#epoch = epoch;
    if (this.#entries.size < maxEntries) return;
    this.#recent.fill(undefined);
    for (const [low, entry] of this.#entries) if (entry.sightings < leastSightings) this.#entries.delete(low);
    if (this.#entries.size < maxEntries / 2) return;
    this.drop();
    this.#entries.clear();
  }

  endFrame(): void {
    this.frame++;
    this.#newLeft = newPerFrame;
  }

  /** Frees every stamp. What recurs is still known. */
  drop(): void {
    for (const { texture } of this.#pages) free(texture);
    this.#pages = [];
    this.#context = undefined; // WebKit would keep the fonts that it has had
    this.faces.clear();
    for (const entry of this.#entries.values()) entry.content = undefined;
  }

  /** Returns the entry of the key at an index. */
  entryAt<Content>(w: Float64Array, at: number): Entry<Content> {
    const low = w[at] & 0x3fffffff;
    let entry = this.#recent[low % recentEntries];
    if (entry !== undefined && entry.key === w[at]) return entry as Entry<Content>; // with ?., V8 would allocate the key
    entry = this.#entries.get(low);
    if (entry?.key !== w[at]) {
      entry = { key: w[at], sightings: 0, content: undefined };
      this.#entries.set(low, entry);
    }
    this.#recent[low % recentEntries] = entry;
    return entry as Entry<Content>;
  }

  /** Notes the key at an index, which its pixels follow. Returns how many shapes on the GPU would pay for its stamp: none if it recurs. */
  priceOf(w: Float64Array, at: number): number {
    const entry = w[at] !== 0 && this.frame >= this.#restsUntil ? this.entryAt(w, at) : undefined;
    if (entry?.sightings === leastSightings) return 0;
    this.allRecur = false;
    if (!entry) return 1 << 20;
    if (entry.sightings < leastSightings - 1 || this.#newLeft-- > 0) entry.sightings++;
    return entry.sightings === leastSightings ? 0 : (100 + w[at + 1] / 100) | 0;
  }

  /**
   * Makes a stamp of what a function draws in one colour, within a box of pixels. With a depth, it has only
   * the pixels that are drawn more often than that. Returns nothing if there is no room.
   */
  make(box: Box, ink: number, draw: (context: CanvasRenderingContext2D) => void, depth = 0): Stamp | undefined {
    const c = this.context;
    const [x, y] = [Math.floor(box[0]) - 2 * border, Math.floor(box[1]) - 2 * border];
    const [width, height] = [Math.ceil(box[2]) + 2 * border - x, Math.ceil(box[3]) + 2 * border - y];
    if (!(width * height < 1 << 21)) return this.#rest();
    if (c.canvas.width < width) c.canvas.width = width;
    if (c.canvas.height < height) c.canvas.height = height;
    c.clearRect(0, 0, width, height);
    c.save();
    c.translate(-x, -y);
    c.globalAlpha = depth > 0 ? 0.5 : 1;
    c.fillStyle = c.strokeStyle = cssColor(ink);
    draw(c);
    c.restore();
    const picture = c.getImageData(0, 0, width, height);
    if (depth > 0) c.putImageData(keepDeeper(picture, depth), 0, 0);
    const [left, top, right, bottom, colored] = findInk(picture, ink);
    const pixels = c.getImageData(left, top, right - left, bottom - top);

    let page = this.#pages.at(-1);
    let corner = page?.take(pixels.width, pixels.height);
    if (!page || corner === undefined) {
      if (this.#pages.length === maxPages) {
        if (this.frame < this.#filledIn + leastFramesPerFill) return this.#rest();
        this.#filledIn = this.frame;
        this.drop();
      }
      page = new Page();
      this.#pages.push(page);
      corner = page.take(pixels.width, pixels.height);
      if (corner === undefined) return this.#rest();
    }
    const { texture } = page;
    upload(texture, corner, pixels);
    return { texture, corner, left: x + left, top: y + top, width: pixels.width, height: pixels.height, colored };
  }

  /** Notes that a stamp was made which only improves on another. */
  spend(): void {
    this.#newLeft--;
  }

  #rest(): undefined {
    this.#restsUntil = this.frame + restFrames;
    this.allRecur = false;
    this.drop();
  }
}

/** Changes a picture that was drawn at half opacity. Each time a pixel was drawn, that halved what its alpha lacks of 256. */
function keepDeeper(picture: ImageData, depth: number): ImageData {
  const { data } = picture;
  for (let i = 3; i < data.length; i += 4) data[i] = 512 - (256 - data[i]) * (2 << depth);
  return picture;
}

/**
 * Returns the box around all that was drawn, with its border, and whether any of it has another colour than the ink.
 * If nothing was drawn, the box is one pixel.
 */
function findInk({ data, width, height }: ImageData, ink: number): [...Box, colored: boolean] {
  let [left, top, right, bottom, colored] = [width, height, 0, 0, false];
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i += 4) {
      if (data[i + 3] === 0) continue;
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + 1);
      bottom = y + 1;
      for (let k = 0; k < 3; k++)
        colored ||= Math.abs(data[i + k] - ((ink >> (24 - 8 * k)) & 255)) * data[i + 3] > 1024;
    }
  }
  return right > 0 ? [left - border, top - border, right + border, bottom + border, colored] : [0, 0, 1, 1, false];
}

/** Adds an instance of a stamp, and returns its index. The caller fills in its place. The opacity is out of fullOpacity. */
export function addStamp(stamp: Stamp, color: number, opacity: number, flags: number): number {
  const kind = buffer.use(stamp.texture) | flags | smoothFlag | (stamp.colored ? 0 : silhouetteFlag);
  const n = buffer.next();
  integers[n + 6] = stamp.colored ? color | ~255 : color;
  integers[n + 7] = (kind << sourceShift) | opacity;
  floats[n + 8] = stamp.corner & 65535;
  floats[n + 9] = stamp.corner >> 16;
  floats[n + 10] = stamp.width;
  floats[n + 11] = stamp.height;
  return n;
}
