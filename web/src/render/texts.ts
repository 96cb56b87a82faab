// Draws a text from the stamps of its pieces.
// An upright text at a steady scale is put on the picture pixel for pixel. Any other is resampled from larger stamps.

import { floats, look } from "./buffer";
import { Face, type Layout, layOut, type Piece, phases } from "./faces";
import type { List } from "./list";
import { normal, type Pen } from "./pen";
import { addStamp, type Box, levelFor, type Stamp, type Stamps, scaleOf } from "./stamps";

// The pieces of the current text, and where each starts.
const pieces: Piece[] = [];
const starts: number[] = [0.5];
/** The transform from a stamp's pixels to the picture's, as a b c d e f. */
const placing = new Float64Array(6);

/** Adds the Text or StrokeText whose arguments are at an index. Returns false if there is no room for a stamp. */
export function addText(
  list: List,
  at: number,
  pen: Pen,
  clip: Box,
  stamps: Stamps,
  stroked: boolean,
  flags: number,
): boolean {
  const { w, bytes } = list;
  const entry = stamps.entryAt<Layout>(w, at + 2);
  if (!entry.content) {
    const face = faceOf(list, pen, stamps, stroked ? pen.lineWidth : 0);
    entry.content =
      w[at + 2] > 0 ? layOut(face, list.string(at + 4)) : { face, parts: [face.piece(list.string(at + 4))] };
    if (!entry.content.parts) entry.sightings = Number.NEGATIVE_INFINITY; // each new number would need a stamp
  }
  const { face, parts = [face.piece(list.string(at + 4))] } = entry.content;
  const count = parts.length;
  if (count === 0) return true;
  let width = 0;
  for (let i = 0; i < count; i++) {
    const part = parts[i];
    const piece = typeof part === "number" ? face.digits[bytes[8 * (at + 5) + part] & 15] : part;
    if (i > 0) width += pieces[i - 1].advanceTo(piece);
    pieces[i] = piece;
    starts[i] = width;
  }
  width += pieces[count - 1].width;

  const { a, b, c, d } = pen;
  const left = w[at] - (width * pen.align) / 2;
  const baseline = w[at + 1] + face.drops[pen.baseline];
  const x = a * left + c * baseline + pen.e;
  const y = b * left + d * baseline + pen.f;
  const reach = (width + 8 * face.size + face.lineWidth) * (Math.abs(a) + Math.abs(b) + Math.abs(c) + Math.abs(d));
  const inSight = x + reach > clip[0] && y + reach > clip[1] && x - reach < clip[2] && y - reach < clip[3];
  if (!inSight || !(Math.abs(a * d - b * c) > 1e-9)) return true;

  // A stamp's key has its phase, whether its ink is light, and then the number of its scale, or its two levels below 0.
  // Browsers thicken light and dark letters differently.
  const color = stroked ? pen.stroke : pen.fill;
  const opacity = look(0, pen.opacity);
  const light = 54 * (color >>> 24) + 183 * ((color >> 16) & 255) + 19 * ((color >> 8) & 255) >= 128 * 256;
  // A browser draws each letter by itself. Where their outlines overlap, it blends the colour again.
  const showsOverlaps = stroked && ((color & 255) < 255 || pen.opacity < 1 || pen.blend !== normal);
  let scale = b === 0 && c === 0 && a > 0 && d > 0 ? face.numberOf(a, d) : 0;
  let scaleX = a;
  let scaleY = d;
  const exact = scale > 0;
  if (!exact) {
    const levelX = levelFor(a * a + b * b);
    const levelY = levelFor(c * c + d * d);
    scale = 256 * (levelX - 128) + levelY;
    scaleX = scaleOf(levelX);
    scaleY = scaleOf(levelY);
  }
  placing[0] = a / scaleX;
  placing[1] = b / scaleX;
  placing[2] = c / scaleY;
  placing[3] = d / scaleY;

  for (let i = 0; i < count; i++) {
    const piece = pieces[i];
    const key = phases * (2 * scale + (light ? 1 : 0));
    const start = x + a * starts[i];
    let phase = exact ? (((start - Math.floor(start)) * phases + 0.5) | 0) % phases : 0;
    let stamp = piece.stamps.get(piece.colored ? coloredKey(key + phase, color) : key + phase);
    if (!stamp && !piece.colored) {
      // Where stamps are short, one in another phase is at most half a pixel off.
      let other = 0;
      while (other < phases && !piece.stamps.has(key + other)) other++;
      if (other < phases && stamps.hasRoom) stamps.spend();
      else if (other < phases) [phase, stamp] = [other, piece.stamps.get(key + other)];
    }
    stamp ??= make(face, piece, key + phase, scaleX, scaleY, phase / phases, light, color);
    if (!stamp) return false;
    placing[4] = exact ? Math.floor(start - phase / phases + 0.5) : start;
    placing[5] = exact ? Math.floor(y + 0.5) : y + b * starts[i]; // browsers put a baseline on a whole pixel
    for (let depth = 1; stamp.width > 1; depth++) {
      placeStamp(addStamp(stamp, color, opacity, flags), stamp);
      if (!showsOverlaps || piece.colored) break;
      stamp.deeper ??= face.stamp(piece, scaleX, scaleY, phase / phases, inkOf(light), depth);
      stamp = stamp.deeper;
      if (!stamp) return false;
    }
  }
  return true;
}

/** Fills in the place of a stamp's instance. */
function placeStamp(n: number, { left, top, width, height }: Stamp): void {
  for (let k = 0; k < 2; k++) {
    floats[n + k] = placing[k] * left + placing[2 + k] * top + placing[4 + k];
    floats[n + 2 + k] = placing[k] * width;
    floats[n + 4 + k] = placing[2 + k] * height;
  }
}

/** Returns white or black. */
function inkOf(light: boolean): number {
  return light ? -1 : 255;
}

function coloredKey(key: number, color: number): number {
  return key + 2 ** 28 * (1 + (color >>> 8));
}

function make(
  face: Face,
  piece: Piece,
  key: number,
  scaleX: number,
  scaleY: number,
  shift: number,
  light: boolean,
  color: number,
): Stamp | undefined {
  let stamp = piece.colored ? undefined : face.stamp(piece, scaleX, scaleY, shift, inkOf(light));
  piece.colored ||= !!stamp?.colored;
  if (piece.colored) stamp = face.stamp(piece, scaleX, scaleY, shift, color | 255);
  if (!stamp) return undefined;
  stamp.colored = piece.colored;
  piece.stamps.set(piece.colored ? coloredKey(key, color) : key, stamp);
  return stamp;
}

function faceOf(list: List, { fontAt }: Pen, stamps: Stamps, lineWidth: number): Face {
  const font = list.string(fontAt + 1);
  const key = `${lineWidth} ${font}`;
  if (!stamps.faces.has(key)) stamps.faces.set(key, new Face(stamps, font, list.w[fontAt], lineWidth));
  return stamps.faces.get(key) as Face;
}
