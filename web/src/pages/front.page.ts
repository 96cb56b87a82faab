// The front page: the rectangle's settings, its measured speed, and the tag that has those settings.

import type { FrameLoopElement } from "../api";
import { follow } from "./controls";
import { format, showFigures } from "./figures";
import { Speedometer } from "./speedometer";

/** The rectangle leaves the scene wholly before it comes back, so a lap is the two widths. See internal/game. */
const rectangleWidth = 150;
const hitchMs = 300;
const hitchNoteMs = 10_000;
const pixelsPerSecond = 200;

function usualNote({ speed }: FrameLoopElement): string {
  return (
    `${speed === 1 ? "The" : `At ${speed}×, the`} rectangle moves at ${pixelsPerSecond * speed} px/s on any display. ` +
    "Change the frame cap or the tick rate, and the measured speed stays. " +
    "Switch to another tab and it pauses; press Start and it carries on with no jump."
  );
}

function hitchNote({ speed, maxDelta }: FrameLoopElement): string {
  const dropped = `At ${speed}×, that is about ${(hitchMs - maxDelta) * speed} ms of game time. `;
  return (
    `The page froze for ${hitchMs} ms. The loop caught up on ${maxDelta} ms of that, its max-delta, and dropped the rest. ` +
    `${speed === 1 ? "" : dropped}The rectangle jumped only a little, and the measured speed dips for two seconds.`
  );
}

const loop = document.querySelector("frame-loop");
if (loop && customElements.get("frame-loop")) setUp(loop);

function setUp(loop: FrameLoopElement): void {
  const speedometer = measure(loop);
  let hitchedAtMs = Number.NEGATIVE_INFINITY;

  const show = (): void => {
    const running = loop.state === "running";
    const hitched = running && performance.now() - hitchedAtMs < hitchNoteMs;
    const own = {
      speed: format(running ? speedometer.perSecond : 0, 0, "px/s"),
      why: hitched ? hitchNote(loop) : usualNote(loop),
    };
    showFigures(loop, own);
  };
  follow(loop, show);

  bindSettings(loop, () => {
    speedometer.reset();
    hitchedAtMs = Number.NEGATIVE_INFINITY;
    showTag(loop);
    show();
  });
  showTag(loop);
  byId("copy").addEventListener("click", copyTag);
  byId("hitch").addEventListener("click", () => {
    freeze(hitchMs);
    hitchedAtMs = performance.now();
  });
  // A loop that is not running would not notice a hitch.
  follow(loop, () => byId("hitch").toggleAttribute("disabled", loop.state !== "running"));
}

function byId<Found extends HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

/** Watches the rectangle's position against the browser's clock, in each frame while the loop runs. */
function measure(loop: FrameLoopElement): Speedometer {
  const speedometer = new Speedometer(loop.width + rectangleWidth);
  let request = 0;
  const look = (timeMs: number): void => {
    speedometer.see(timeMs, loop.values.x);
    request = requestAnimationFrame(look);
  };
  const restart = (): void => {
    cancelAnimationFrame(request);
    speedometer.reset();
    if (loop.state === "running") request = requestAnimationFrame(look);
  };
  loop.addEventListener("statechange", restart);
  restart();
  return speedometer;
}

/** A setting at its default has no attribute, so that the tag stays short. */
function bindSettings(loop: FrameLoopElement, changed: () => void): void {
  const set = (name: string, value: string | null): void => {
    if (value === null) loop.removeAttribute(name);
    else loop.setAttribute(name, value);
    changed();
  };
  for (const select of document.querySelectorAll("select")) {
    select.addEventListener("input", () => set(select.dataset.sets ?? "", select.value || null));
  }
  const interpolate = byId<HTMLInputElement>("interpolate");
  interpolate.addEventListener("input", () => set("interpolate", interpolate.checked ? null : "off"));
  const overlay = byId<HTMLInputElement>("overlay");
  overlay.addEventListener("input", () => set("overlay", overlay.checked ? "" : null));
}

function showTag(loop: FrameLoopElement): void {
  const attributes = [...loop.attributes]
    .filter(({ name }) => name !== "alt")
    .map(({ name, value }) => (value === "" ? name : `${name}="${value}"`));
  // A span for each word, or a line could break at its hyphen.
  const words = `<script src="dist/frameloop.js"></script>\n<frame-loop ${attributes.join(" ")}></frame-loop>`.split(
    /(\s)/,
  );
  const unbroken = (textContent: string): Node => Object.assign(document.createElement("span"), { textContent });
  byId("tag").replaceChildren(...words.map((word) => (word.trim() ? unbroken(word) : word)));
  byId("copy").textContent = "Copy the tag";
}

async function copyTag(): Promise<void> {
  try {
    await navigator.clipboard.writeText(byId("tag").textContent ?? "");
    byId("copy").textContent = "Copied";
  } catch {
    // There is no clipboard over plain HTTP, and a browser may refuse it.
    getSelection()?.selectAllChildren(byId("tag"));
    byId("copy").textContent = "Selected: copy it";
  }
}

/** Blocks the page, as a slow script or a garbage collection would. */
function freeze(durationMs: number): void {
  const endMs = performance.now() + durationMs;
  while (performance.now() < endMs) {
    // Nothing else may run.
  }
}
