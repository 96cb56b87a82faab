// Paints the canvas of a layer.

import type { PutPixels } from "../loader/protocol";
import { bitmaps } from "./bitmap";
import { freeCopies } from "./copies";
import type { List } from "./list";
import type { Choice, Player } from "./player";
import { changed } from "./release";

/**
 * Plays a list for a layer, and returns how many shapes the GPU drew. While only the GPU draws the layer, it
 * is painted straight in its texture. The list is then kept, in case the canvas is needed after all.
 */
export function paintLayer(player: Player, canvas: HTMLCanvasElement, list: List, choice: Choice): number {
  const bitmap = bitmaps.get(canvas);
  if (!bitmap) return player.play(list, choice === "auto" ? "2d" : choice); // most layers are painted only once
  const shapes = bitmap.texture && !bitmap.wasRead ? player.playInTexture(list, choice, bitmap.texture) : 0;
  bitmap.wasRead = false;
  bitmap.catchUp = undefined;
  if (shapes === 0) {
    changed(canvas);
    return player.play(list, choice);
  }
  const kept = list.copy();
  freeCopies(bitmap);
  bitmap.stale = false;
  bitmap.catchUp = () => {
    bitmap.catchUp = undefined;
    player.play(kept, "2d");
  };
  return shapes;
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
