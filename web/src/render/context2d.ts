// Plays a draw list on a 2D context. internal/canvas writes it, and documents each operation.

import * as op from "go:ops";
import type { Images } from "../loader/protocol";
import { beginList } from "./copies";
import { drawQuad, isTurned } from "./image2d";
import { Origin } from "./origin";
import { packedWords, unpack } from "./packed";
import { Pen } from "./pen";
import * as region from "./region";

/** Bounds the cache, for a scene whose colours change in each frame. */
const maxColors = 4096;
const colors = new Map<number, string>();

function cssColor(rgba: number): string {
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
  readonly #images: Images;
  /** What the context is set to. */
  pen = new Pen();
  readonly #origin = new Origin();
  readonly #saved: Pen[] = [];
  readonly #strings: string[] = [];

  constructor(context: CanvasRenderingContext2D, images: Images) {
    this.#context = context;
    this.#images = images;
  }

  begin(): void {
    beginList();
    this.pen = new Pen();
    this.#context.save();
    this.#context.direction = "ltr"; // whatever the page's is. The list marks a text that runs the other way
    this.#applyCompositing();
  }

  end(): void {
    this.#context.restore();
  }

  /** Draws the bottom left corner of another canvas on all of this one, and then sets the context to the pen. */
  drawPicture(picture: HTMLCanvasElement, blend: GlobalCompositeOperation): void {
    const c = this.#context;
    const { pen } = this;
    const { width, height } = c.canvas;
    c.resetTransform();
    c.globalAlpha = 1;
    c.globalCompositeOperation = blend;
    c.drawImage(picture, 0, picture.height - height, width, height, 0, 0, width, height);
    this.#applyCompositing();
    c.fillStyle = cssColor(pen.fill);
    c.strokeStyle = cssColor(pen.stroke);
    c.lineWidth = pen.lineWidth;
  }

  #applyCompositing(): void {
    const c = this.#context;
    const { pen } = this;
    this.#origin.setTransform(c, pen);
    c.globalAlpha = pen.opacity;
    c.globalCompositeOperation = op.blends[pen.blend];
    c.imageSmoothingEnabled = true;
  }

  /** Plays the operations between two indices. */
  play(w: Float64Array, from: number, to: number): void {
    const c = this.#context;
    const { pen } = this;
    const strings = this.#strings;
    const o = this.#origin;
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
          c.font = strings[w[i++]];
          break;
        case op.Anchor:
          c.textAlign = op.aligns[w[i++]];
          c.textBaseline = op.baselines[w[i++]];
          break;
        case op.DefineString: {
          const number = w[i++];
          let text = "";
          for (const end = w[i++] + i; i < end; ) text += String.fromCodePoint(w[i++]);
          strings[number] = text;
          break;
        }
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
          c.fillText(strings[w[i++]], w[i++] - o.x, w[i++] - o.y);
          break;
        case op.StrokeText:
          c.lineJoin = "round"; // or sharp letters would grow spikes
          c.strokeText(strings[w[i++]], w[i++] - o.x, w[i++] - o.y);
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
        case op.Images:
        case op.Sprites:
          i = this.#drawImages(w, i - 1, to);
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

  #clip(): void {
    this.#saved.push(this.pen.copy());
    this.#context.save();
    this.#context.clip();
  }

  /** Plays the Images or Sprites at an index and any that follow it, and returns the index after them. */
  #drawImages(w: Float64Array, i: number, to: number): number {
    const c = this.#context;
    const { pen } = this;
    const penMoves = pen.a !== 1 || pen.d !== 1 || !!(pen.b || pen.c || pen.e || pen.f);
    let [moves, opacity, smooth] = [penMoves, pen.opacity, true]; // what the context is set to
    while (i < to && (w[i] === op.Images || w[i] === op.Sprites)) {
      const packed = w[i] === op.Sprites;
      const first = i + 1 + op.argCounts[w[i] | 0];
      const count = w[first - 1] | 0;
      const found = region.read(this.#images, w, i + 1);
      i = first + count * (packed ? packedWords : region.quadWords);
      if (!found) continue;
      if (region.smooth !== smooth) c.imageSmoothingEnabled = smooth = region.smooth;
      const q = packed ? unpack(w, first) : w;
      for (let at = packed ? 0 : first, left = count; left > 0; left--, at += region.quadWords) {
        const turned = isTurned(q, at);
        if (moves && !turned) c.resetTransform();
        moves = turned;
        if (q[at + 7] !== opacity) c.globalAlpha = opacity = q[at + 7];
        drawQuad(c, pen, q, at);
      }
    }
    if (moves || penMoves) this.#origin.setTransform(c, pen);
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
