// Cuts texts into pieces, measures those, and makes their stamps. A piece is a digit or a word, so numbers
// that keep changing need ten pieces in all. The browser shapes each piece whole, ligatures and all.

import { baselines } from "go:ops";
import type { Box, Stamp, Stamps } from "./stamps";

/** Stamps have this many positions within a pixel, as a browser's own glyphs do. */
export const phases = 4;
/** A scale gets stamps of its own once it has lasted this many frames. */
const steadyFrames = 8;
const maxScales = 64;
const maxPieces = 1 << 14;

/** A font, filled or else outlined at one width. */
export class Face {
  readonly size: number;
  readonly lineWidth: number;
  /** How far below each of the baselines of go:ops the letters stand. */
  readonly drops: number[];
  readonly digits: Piece[];
  readonly #font: string;
  readonly #stamps: Stamps;
  readonly #pieces = new Map<string, Piece>();
  readonly #scales = new Map<number, { number: number; steadyIn: number }>();
  #scaleCount = 0;

  constructor(stamps: Stamps, font: string, size: number, lineWidth: number) {
    this.#stamps = stamps;
    this.#font = font;
    this.size = size;
    this.lineWidth = lineWidth;
    const ascent = this.measure("x").actualBoundingBoxAscent;
    this.drops = baselines.map((baseline) => ascent - this.measure("x", baseline).actualBoundingBoxAscent);
    this.digits = Array.from("0123456789", (digit) => this.piece(digit));
  }

  measure(text: string, baseline: CanvasTextBaseline = "alphabetic"): TextMetrics {
    return this.#setUp(this.#stamps.context, baseline).measureText(text);
  }

  #setUp(c: CanvasRenderingContext2D, baseline: CanvasTextBaseline): CanvasRenderingContext2D {
    c.font = this.#font;
    c.direction = "ltr";
    c.textBaseline = baseline;
    return c;
  }

  piece(text: string): Piece {
    let piece = this.#pieces.get(text);
    if (!piece) {
      if (this.#pieces.size === maxPieces) this.#pieces.clear();
      piece = new Piece(this, text);
      this.#pieces.set(text, piece);
    }
    return piece;
  }

  /** Returns a positive number for a scale that lasts, or that is the face's first. One of a zoom gets 0. */
  numberOf(scaleX: number, scaleY: number): number {
    const key = scaleX === scaleY && scaleX === (scaleX | 0) ? scaleX | 0 : scaleX + Math.PI * scaleY;
    const { frame } = this.#stamps;
    let scale = this.#scales.get(key);
    if (!scale) {
      if (this.#scales.size === maxScales) this.#scales.clear();
      scale = { steadyIn: this.#scaleCount > 0 ? frame + steadyFrames : frame, number: ++this.#scaleCount };
      this.#scales.set(key, scale);
    }
    return frame >= scale.steadyIn ? scale.number : 0;
  }

  /** Makes a stamp of a piece, which starts a part of a pixel to the right of the stamp's origin. See Stamps.make for the depth. */
  stamp(piece: Piece, scaleX: number, scaleY: number, shift: number, ink: number, depth = 0): Stamp | undefined {
    const { text, box } = piece;
    const pixels = box.map((edge, i) => edge * (i % 2 ? scaleY : scaleX)) as Box;
    const draw = (c: CanvasRenderingContext2D): void => {
      this.#setUp(c, "alphabetic").transform(scaleX, 0, 0, scaleY, shift, 0);
      c.lineWidth = this.lineWidth;
      c.lineJoin = "round";
      if (this.lineWidth > 0) c.strokeText(text, 0, 0);
      else c.fillText(text, 0, 0);
    };
    return this.#stamps.make(pixels, ink, draw, depth);
  }
}

export class Piece {
  readonly text: string;
  readonly width: number;
  /** Around all that it draws. */
  readonly box: Box;
  /** See texts.ts for the keys. */
  readonly stamps = new Map<number, Stamp>();
  /** Whether it has turned out to have colours of its own. */
  colored = false;
  readonly #face: Face;
  /** By the first character of the next piece. */
  readonly #advances: number[] = [];
  readonly #first: number;

  constructor(face: Face, text: string) {
    const m = face.measure(text);
    const reach = face.lineWidth / 2 + face.size / 4; // a font is measured at one scale, and may be wider at another
    this.#face = face;
    this.text = text;
    this.width = m.width;
    this.#first = text.charCodeAt(0);
    // Firefox measures the ink of a text that runs both ways as too narrow.
    this.box = [
      -Math.max(0, m.actualBoundingBoxLeft) - reach,
      -m.actualBoundingBoxAscent - reach,
      Math.max(m.width, m.actualBoundingBoxRight) + reach,
      m.actualBoundingBoxDescent + reach,
    ];
  }

  /** Returns how far after its start the next piece starts, with their kerning. */
  advanceTo(next: Piece): number {
    if (next.#first > 127) return this.width;
    this.#advances[next.#first] ??=
      this.#face.measure(this.text + next.text[0]).width - this.#face.piece(next.text[0]).width;
    return this.#advances[next.#first];
  }
}

/** The pieces of all the texts with one key. A number stands for the digit at that byte. With none, each text is one piece. */
export interface Layout {
  face: Face;
  parts?: (Piece | number)[];
}

const encoder = new TextEncoder();

export function layOut(face: Face, text: string): Layout {
  const parts: (Piece | number)[] = [];
  let [byte, width] = [0, 0];
  let last: Piece | undefined;
  for (const part of text.match(/\d|\D+?(?: (?=\p{L})|(?=\d)|$)/gu) ?? []) {
    const piece = face.piece(part);
    parts.push(face.digits.includes(piece) ? byte : piece);
    byte += encoder.encode(part).length;
    width += last?.advanceTo(piece) ?? 0;
    last = piece;
  }
  // A font may join a digit to its neighbours. Bytes that are not UTF-8 would leave the digits at other places.
  const adds = Math.abs(width + (last?.width ?? 0) - face.measure(text).width) < face.size / 100;
  return { face, parts: adds && !text.includes("\ufffd") ? parts : undefined };
}
