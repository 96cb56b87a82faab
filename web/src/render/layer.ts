// Paints the canvas of a layer.

import type { Images, Play, PutPixels } from "../loader/protocol";
import { Painter } from "./context2d";
import { changed } from "./release";

export function newPlay(memory: WebAssembly.Memory, context: CanvasRenderingContext2D, images: Images): Play {
  const painter = new Painter(context, images);
  return (address, words) => {
    painter.begin();
    // A new view each time, because growing the memory invalidates the old one.
    painter.play(new Float64Array(memory.buffer, address, words), 0, words);
    painter.end();
    changed(context.canvas);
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
    changed(context.canvas);
  };
}
