// Joins each section's controls and <output> to its loop. The experiments are Go: internal/lab.

import { bindControls, follow } from "./controls";

type Loop = HTMLElementTagNameMap["frame-loop"];

const dark = matchMedia("(prefers-color-scheme: dark)");

for (const section of document.querySelectorAll("section")) {
  const loop = section.querySelector("frame-loop");
  if (!loop) continue;
  fit(loop);
  addEventListener("resize", () => fit(loop));
  dark.addEventListener("change", () => fit(loop));
  bindControls(section, loop);
  bindButtons(section, loop);
  const toggle = addToggle(section, loop);
  follow(loop, () => {
    toggle.textContent = playing(loop) ? "Pause" : "Play";
    showResults(section, loop.values);
  });
}

/** A unit of the scene is a CSS pixel, so that its text is the same size on a phone. */
function fit(loop: Loop): void {
  loop.width = Math.max(1, loop.clientWidth);
  loop.dataset.theme = dark.matches ? "dark" : "light";
}

function playing({ state }: Loop): boolean {
  return state !== "paused" && state !== "stopped";
}

function bindButtons(section: Element, loop: Loop): void {
  for (const button of section.querySelectorAll<HTMLButtonElement>("[data-counts]")) {
    const name = button.dataset.counts ?? "";
    button.addEventListener("click", () => {
      loop.setAttribute(name, String(Number(loop.getAttribute(name)) + 1));
      loop.start();
    });
  }
  for (const slider of section.querySelectorAll<HTMLInputElement>('input[type="range"]')) {
    slider.addEventListener("input", () => slider.nextElementSibling?.replaceChildren(slider.value));
  }
}

function addToggle(section: Element, loop: Loop): HTMLButtonElement {
  const toggle = Object.assign(document.createElement("button"), { type: "button", className: "toggle" });
  toggle.addEventListener("click", () => (playing(loop) ? loop.pause() : loop.start()));
  section.prepend(toggle);
  return toggle;
}

/** data-decimals="pattern" is for a value whose digits, after the first, are a list. */
function showResults(section: Element, values: Record<string, number>): void {
  for (const figure of section.querySelectorAll<HTMLElement>("[data-value]")) {
    const { value: name = "", decimals = "0" } = figure.dataset;
    const value = values[name];
    if (!Number.isFinite(value)) figure.textContent = "–";
    else if (decimals === "pattern") figure.textContent = [...String(value)].slice(1).join(" ");
    else figure.textContent = value.toFixed(Number(decimals));
  }
}
