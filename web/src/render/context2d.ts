// Plays a draw list on a 2D context. internal/canvas writes it, and documents each operation.

import * as op from "go:ops";
import { beginList } from "./copies";
import { drawQuad, isTurned } from "./image2d";
import type { List } from "./list";
import { Origin } from "./origin";
import { Pen } from "./pen";
import * as region from "./region";

/** Bounds the cache, for a scene whose colours change in each frame. */
const maxColors = 4096;
const colors = new Map<number, string>();

export function cssColor(rgba: number): string {
  let css = colors.get(rgba);
  if (css === undefined) {
    if (colors.size === maxColors) colors.clear();
    css = `#${(rgba >>> 0).toString(16).padStart(8, "0")}`;
    colors.set(rgba, css);
  }
  return css;
}

export class Painter {
  readonly #context: CanvasRenderingContext2D;
  /** What the context is set to, unless it is behind. A frame that the GPU draws in full never needs that. */
  pen = new Pen();
  #behind = false;
  readonly origin = new Origin();
  readonly #saved: Pen[] = [];

  constructor(context: CanvasRenderingContext2D) {
    this.#context = context;
  }

  begin(): void {
    beginList();
    this.pen = new Pen();
    this.#context.save();
    this.#behind = true;
  }

  end(): void {
    this.#context.restore();
  }

  /** Draws the bottom left corner of another canvas on all of this one. */
  drawPicture(picture: HTMLCanvasElement, blend: GlobalCompositeOperation): void {
    const c = this.#context;
    const { width, height } = c.canvas;
    c.resetTransform();
    c.globalAlpha = 1;
    c.globalCompositeOperation = blend;
    c.drawImage(picture, 0, picture.height - height, width, height, 0, 0, width, height);
    this.#behind = true;
  }

  /** Sets the context to the pen, for the operations from an index on. */
  #catchUp(list: List, from: number): void {
    const c = this.#context;
    const { pen } = this;
    this.#behind = false;
    this.origin.setTransform(c, pen);
    c.globalAlpha = pen.opacity;
    c.globalCompositeOperation = op.blends[pen.blend];
    c.imageSmoothingEnabled = true;
    c.direction = "ltr"; // whatever the page's is. The list marks a text that runs the other way
    if (from === 0) return; // a list sets the rest before it uses them
    c.fillStyle = cssColor(pen.fill);
    c.strokeStyle = cssColor(pen.stroke);
    c.lineWidth = pen.lineWidth;
    if (pen.fontAt) c.font = list.string(pen.fontAt + 1);
    this.#applyAnchor();
  }

  #applyAnchor(): void {
    this.#context.textAlign = op.aligns[this.pen.align];
    this.#context.textBaseline = op.baselines[this.pen.baseline];
  }

  /** Plays the operations between two indices. */
  play(list: List, from: number, to: number): void {
    const c = this.#context;
    const { pen } = this;
    const { w } = list;
    const o = this.origin;
    if (this.#behind && from < to) this.#catchUp(list, from);
    for (let i = from; i < to; ) {
      switch (w[i++] | 0) {
        case op.FillRect:
          // Not a helper: V8 would inline one into this function's middle tier, which boxes every argument.
          for (const end = 4 * (w[i++] | 0) + i; i < end; i += 4) {
            c.fillRect(w[i] - o.x, w[i + 1] - o.y, w[i + 2], w[i + 3]);
          }
          break;
        case op.Clear:
          pen.clear(w[i]);
          clear(c, w[i++] | 0);
          break;
        case op.Transform:
          pen.readTransform(w, i);
          o.setTransform(c, pen);
          i += 6;
          break;
        case op.Opacity:
          c.globalAlpha = pen.opacity = w[i++];
          break;
        case op.FillColor:
          pen.fill = w[i++] | 0;
          c.fillStyle = cssColor(pen.fill);
          break;
        case op.StrokeColor:
          pen.stroke = w[i++] | 0;
          c.strokeStyle = cssColor(pen.stroke);
          break;
        case op.LineWidth:
          c.lineWidth = pen.lineWidth = w[i++];
          break;
        case op.Font:
          pen.fontAt = i;
          c.font = list.string(i + 1);
          i = list.afterString(i + 1);
          break;
        case op.Anchor:
          pen.align = w[i++] | 0;
          pen.baseline = w[i++] | 0;
          this.#applyAnchor();
          break;
        case op.Rounded:
        case op.Figure:
          i += op.argCounts[w[i - 1] | 0];
          break;
        case op.Repeats:
          for (const end = op.spriteWords * (w[i++] | 0) + i; i < end; i += op.spriteWords) this.#repeat(list, i);
          break;
        case op.StrokeRect:
          c.strokeRect(w[i++] - o.x, w[i++] - o.y, w[i++], w[i++]);
          break;
        case op.FillCircle:
          c.beginPath();
          c.arc(w[i++] - o.x, w[i++] - o.y, w[i++], 0, 2 * Math.PI);
          c.fill();
          break;
        case op.StrokeCircle:
          c.beginPath();
          c.arc(w[i++] - o.x, w[i++] - o.y, w[i++], 0, 2 * Math.PI);
          c.stroke();
          break;
        case op.Text:
          c.fillText(list.string(i + 4), w[i] - o.x, w[i + 1] - o.y);
          i = list.afterString(i + 4);
          break;
        case op.StrokeText:
          c.lineJoin = "round"; // or sharp letters would grow spikes
          c.strokeText(list.string(i + 4), w[i] - o.x, w[i + 1] - o.y);
          i = list.afterString(i + 4);
          c.lineJoin = "miter";
          break;
        case op.Gradient:
          c.fillStyle = w[i + 4]
            ? c.createRadialGradient(w[i] - o.x, w[i + 1] - o.y, 0, w[i] - o.x, w[i + 1] - o.y, w[i + 4])
            : c.createLinearGradient(w[i] - o.x, w[i + 1] - o.y, w[i + 2] - o.x, w[i + 3] - o.y);
          i += 5;
          break;
        case op.ColorStop:
          (c.fillStyle as CanvasGradient).addColorStop(w[i++], cssColor(w[i++] | 0));
          break;
        case op.Image:
        case op.Sprites:
          i = this.#drawImages(list, i - 1, to);
          break;
        case op.Line:
          c.beginPath();
          c.moveTo(w[i++] - o.x, w[i++] - o.y);
          c.lineTo(w[i++] - o.x, w[i++] - o.y);
          c.stroke();
          break;
        case op.BeginPath:
          c.beginPath();
          break;
        case op.MoveTo:
          c.moveTo(w[i++] - o.x, w[i++] - o.y);
          break;
        case op.LineTo:
          c.lineTo(w[i++] - o.x, w[i++] - o.y);
          break;
        case op.QuadTo:
          c.quadraticCurveTo(w[i++] - o.x, w[i++] - o.y, w[i++] - o.x, w[i++] - o.y);
          break;
        case op.CubicTo:
          c.bezierCurveTo(w[i++] - o.x, w[i++] - o.y, w[i++] - o.x, w[i++] - o.y, w[i++] - o.x, w[i++] - o.y);
          break;
        case op.Arc:
          c.arc(w[i] - o.x, w[i + 1] - o.y, w[i + 2], w[i + 3], w[i + 4], w[i + 4] < w[i + 3]);
          i += 5;
          break;
        case op.ClosePath:
          c.closePath();
          break;
        case op.Fill:
          c.fill();
          break;
        case op.Stroke:
          c.stroke();
          break;
        case op.Blend:
          pen.setBlend(w[i++] | 0);
          c.globalCompositeOperation = op.blends[pen.blend];
          break;
        case op.ClipRect:
          c.beginPath();
          c.rect(w[i++] - o.x, w[i++] - o.y, w[i++], w[i++]);
          this.#clip();
          break;
        case op.Clip:
          this.#clip();
          break;
        case op.Unclip:
          pen.restore(this.#saved.pop());
          o.follow(pen);
          c.restore();
          break;
      }
    }
  }

  /** Plays the instance of a Repeats at an index. */
  #repeat(list: List, at: number): void {
    const c = this.#context;
    const { pen } = this;
    const { w, floats, integers } = list;
    const figure = list.sourceOf(at);
    pen.a = floats[2 * at + 2];
    pen.b = floats[2 * at + 3];
    pen.c = floats[2 * at + 4];
    pen.d = floats[2 * at + 5];
    pen.e = floats[2 * at] - pen.a * w[figure + 3] - pen.c * w[figure + 4];
    pen.f = floats[2 * at + 1] - pen.b * w[figure + 3] - pen.d * w[figure + 4];
    this.origin.setTransform(c, pen);
    c.globalAlpha = pen.opacity = (integers[2 * at + 7] & op.fullOpacity) / op.fullOpacity;
    const color = cssColor(integers[2 * at + 6]);
    if (w[figure + 11] === 0) c.fillStyle = color;
    else [c.strokeStyle, c.lineWidth] = [color, w[figure + 11]];
    const path = figure + op.argCounts[op.Figure];
    this.play(list, path, path + (w[figure] | 0));
  }

  #clip(): void {
    this.#saved.push(this.pen.copy());
    this.#context.save();
    this.#context.clip();
  }

  /** Plays the Image or Sprites at an index and any that follow it, and returns the index after them. */
  #drawImages(list: List, i: number, to: number): number {
    const c = this.#context;
    const { pen } = this;
    const { w } = list;
    const penMoves = pen.a !== 1 || pen.d !== 1 || !!(pen.b || pen.c || pen.e || pen.f);
    let [moves, opacity, smooth] = [penMoves, pen.opacity, true]; // what the context is set to
    let [sourceAt, found] = [0, false]; // what the region is set to
    while (i < to && (w[i] === op.Image || w[i] === op.Sprites)) {
      const exact = w[i] === op.Image;
      const end = exact ? i + 1 + op.argCounts[op.Image] : i + 2 + op.spriteWords * (w[i + 1] | 0);
      for (i += exact ? 1 : 2; i < end; i = exact ? end : i + op.spriteWords) {
        const next = exact ? i : list.sourceAt(list.sourceOf(i));
        if (next !== sourceAt) found = region.read(list, next, true);
        sourceAt = next;
        if (!found) continue;
        if (region.smooth !== smooth) c.imageSmoothingEnabled = smooth = region.smooth;
        const q = exact ? w : list.unpack(i);
        const at = exact ? i + 6 : 0;
        const turned = isTurned(q, at);
        if (moves && !turned) c.resetTransform();
        moves = turned;
        if (q[at + 7] !== opacity) c.globalAlpha = opacity = q[at + 7];
        drawQuad(c, pen, q, at);
      }
    }
    if (moves || penMoves) this.origin.setTransform(c, pen);
    if (opacity !== pen.opacity) c.globalAlpha = pen.opacity;
    if (!smooth) c.imageSmoothingEnabled = true; // or Firefox would give rectangles hard edges too
    return i;
  }
}

function clear(c: CanvasRenderingContext2D, color: number): void {
  const { width, height } = c.canvas;
  const alpha = color & 255;
  c.save();
  c.resetTransform();
  if (alpha < 255) c.clearRect(0, 0, width, height);
  if (alpha > 0) {
    c.globalAlpha = 1;
    c.globalCompositeOperation = "source-over";
    c.fillStyle = cssColor(color);
    c.fillRect(0, 0, width, height);
  }
  c.restore();
}
