// Draws a loop's picture and its layers.

import type { Images, Renderer } from "../loader/protocol";
import { shrink } from "./gpu";
import { Lateness } from "./lateness";
import { paintLayer } from "./layer";
import { List } from "./list";
import { type Choice, Player } from "./player";
import { Stamps } from "./stamps";

export function newRenderer(memory: WebAssembly.Memory, context: CanvasRenderingContext2D, images: Images): Renderer {
  const stamps = new Stamps(context.canvas);
  const player = new Player(context, stamps);
  const lateness = new Lateness();
  let layerShapes = 0; // that the GPU has drawn for the next picture
  let usedGpu = false;

  /** Makes new views each time, because growing the memory invalidates the old ones. */
  function read(address: number, words: number): List {
    const list = new List(memory.buffer, address, words, images);
    stamps.check(list.epoch);
    return list;
  }
  const choice = (): Choice => (renderer.choice === "auto" && lateness.avoidsGpu ? "2d" : renderer.choice);

  const renderer = {
    choice: "auto" as Choice,
    gpuShapes: 0,
    play(address: number, words: number): void {
      renderer.gpuShapes = layerShapes + player.play(read(address, words), choice());
      layerShapes = 0;
      usedGpu ||= renderer.gpuShapes > 0;
      stamps.endFrame();
      if (renderer.choice === "auto") lateness.addFrame(renderer.gpuShapes);
    },
    newPlayer(layer: CanvasRenderingContext2D) {
      const own = new Player(layer, stamps);
      return (address: number, words: number): void => {
        layerShapes += paintLayer(own, layer.canvas, read(address, words), choice());
      };
    },
    close(): void {
      stamps.drop();
      if (usedGpu) shrink();
    },
  };
  return renderer;
}
