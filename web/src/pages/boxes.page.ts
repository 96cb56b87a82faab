// The boxes page: a choice of count, shape and renderer, and the loop's figures.

import { bindControls, follow } from "./controls";
import { showFigures } from "./figures";

const loop = document.querySelector("frame-loop");

if (loop && customElements.get("frame-loop")) {
  const show = (): void => showFigures(loop, { gpuShapes: loop.stats.gpuShapes.toLocaleString("en") });
  bindControls(document, loop);
  follow(loop, show);
  // A choice changes the stats, and a paused loop raises no event for that.
  for (const select of document.querySelectorAll("select")) select.addEventListener("input", show);
}
