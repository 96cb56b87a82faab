// Plays a draw list on a 2D context. internal/canvas writes it, and documents each operation.

import * as op from "go:ops";
import type { Play, PutPixels } from "../loader/protocol";

/** Bounds the cache, for a scene whose colours change in each frame. */
const maxColors = 4096;
const colors = new Map<number, string>();

function cssColor(word: number): string {
  const rgba = word | 0; // a small integer is a quicker key than a double
  let css = colors.get(rgba);
  if (css === undefined) {
    if (colors.size === maxColors) colors.clear();
    css = `#${word.toString(16).padStart(8, "0")}`;
    colors.set(rgba, css);
  }
  return css;
}

export function newPlay(
  memory: WebAssembly.Memory,
  context: CanvasRenderingContext2D,
  images: Map<number, CanvasImageSource | null>,
): Play {
  const strings: string[] = [];
  return (address, words) => {
    context.save();
    context.resetTransform();
    context.globalAlpha = 1;
    context.globalCompositeOperation = "source-over";
    context.imageSmoothingEnabled = true;
    // A new view each time, because growing the memory invalidates the old one.
    play(context, new Float64Array(memory.buffer, address, words), strings, images);
    context.restore();
  };
}

export function newPutter(
  memory: WebAssembly.Memory,
  context: CanvasRenderingContext2D,
  width: number,
  height: number,
): PutPixels {
  let view: ImageData | undefined;
  return (address) => {
    if (view?.data.buffer !== memory.buffer || view.data.byteOffset !== address) {
      view = new ImageData(new Uint8ClampedArray(memory.buffer, address, 4 * width * height), width);
    }
    context.putImageData(view, 0, 0);
  };
}

function play(
  c: CanvasRenderingContext2D,
  w: Float64Array,
  strings: string[],
  images: Map<number, CanvasImageSource | null>,
): void {
  for (let i = 0; i < w.length; ) {
    switch (w[i++] | 0) {
      case op.FillRect:
        // Not a helper: V8 would inline one into this function's middle tier, which boxes every argument.
        for (const end = 4 * (w[i++] | 0) + i; i < end; i += 4) c.fillRect(w[i], w[i + 1], w[i + 2], w[i + 3]);
        break;
      case op.Clear:
        clear(c, w[i++]);
        break;
      case op.Transform:
        c.setTransform(w[i++], w[i++], w[i++], w[i++], w[i++], w[i++]);
        break;
      case op.Opacity:
        c.globalAlpha = w[i++];
        break;
      case op.FillColor:
        c.fillStyle = cssColor(w[i++]);
        break;
      case op.StrokeColor:
        c.strokeStyle = cssColor(w[i++]);
        break;
      case op.LineWidth:
        c.lineWidth = w[i++];
        break;
      case op.Smoothing:
        c.imageSmoothingEnabled = w[i++] !== 0;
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
        c.strokeRect(w[i++], w[i++], w[i++], w[i++]);
        break;
      case op.FillCircle:
        c.beginPath();
        c.arc(w[i++], w[i++], w[i++], 0, 2 * Math.PI);
        c.fill();
        break;
      case op.StrokeCircle:
        c.beginPath();
        c.arc(w[i++], w[i++], w[i++], 0, 2 * Math.PI);
        c.stroke();
        break;
      case op.Text:
        c.fillText(strings[w[i++]], w[i++], w[i++]);
        break;
      case op.Image: {
        const image = images.get(w[i] | 0);
        if (image) c.drawImage(image, w[i + 1], w[i + 2], w[i + 3], w[i + 4]);
        i += 5;
        break;
      }
      case op.ImageRegion: {
        const image = images.get(w[i] | 0);
        if (image) c.drawImage(image, w[i + 1], w[i + 2], w[i + 3], w[i + 4], w[i + 5], w[i + 6], w[i + 7], w[i + 8]);
        i += 9;
        break;
      }
      case op.BeginPath:
        c.beginPath();
        break;
      case op.MoveTo:
        c.moveTo(w[i++], w[i++]);
        break;
      case op.LineTo:
        c.lineTo(w[i++], w[i++]);
        break;
      case op.QuadTo:
        c.quadraticCurveTo(w[i++], w[i++], w[i++], w[i++]);
        break;
      case op.CubicTo:
        c.bezierCurveTo(w[i++], w[i++], w[i++], w[i++], w[i++], w[i++]);
        break;
      case op.Arc:
        c.arc(w[i], w[i + 1], w[i + 2], w[i + 3], w[i + 4], w[i + 4] < w[i + 3]);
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
        c.globalCompositeOperation = op.blends[w[i++]];
        break;
      case op.Clip:
        c.save();
        c.clip();
        break;
      case op.Unclip:
        c.restore();
        break;
    }
  }
}

function clear(c: CanvasRenderingContext2D, color: number): void {
  const { width, height } = c.canvas;
  const alpha = color % 256;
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
