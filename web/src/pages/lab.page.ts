// Joins each section's controls and <output> to its loop. The experiments are Go: internal/lab.

import { bindControls, follow } from "./controls";

type Loop = HTMLElementTagNameMap["frame-loop"];

const dark = matchMedia("(prefers-color-scheme: dark)");
const unknown = "–";

for (const section of document.querySelectorAll("section")) {
  const loop = section.querySelector("frame-loop");
  if (loop && customElements.get("frame-loop")) connect(section, loop);
  else setDisabled(section, true); // the loader did not download, and the element's own text says so
}

function connect(section: HTMLElement, loop: Loop): void {
  fit(loop);
  addEventListener("resize", () => fit(loop));
  dark.addEventListener("change", () => fit(loop));

  const lists = new Map<string, string>();
  loop.addEventListener("message", ({ detail }) => lists.set(detail.name, detail.data));

  const showToggle = addToggle(section, loop);
  const hint = Object.assign(document.createElement("p"), { className: "hint", role: "status" });
  section.querySelector("output")?.after(hint);

  let touched = false;
  const show = (): void => {
    if (loop.state === "failed") lists.clear();
    const measured = showResults(section, loop.values, lists);
    const advice = measured ? "" : adviceFor(loop, touched);
    if (hint.textContent !== advice) hint.textContent = advice;
    showToggle();
    setDisabled(section, loop.state === "failed");
  };

  bindControls(section, loop);
  bindSenders(section, loop);
  section.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
    touched = true;
    for (const echo of section.querySelectorAll(".reading")) echo.textContent = target.value;
    if (target.dataset.sets && isIdle(loop)) skipAhead(loop);
    show();
  });
  follow(loop, show);
  const showStillResult = (): void => {
    if (loop.reason === "reduced-motion") skipAhead(loop);
    show();
  };
  loop.ready.then(showStillResult, show);
}

/** A unit of the scene is a CSS pixel, so that its text is the same size on a phone. */
function fit(loop: Loop): void {
  loop.width = Math.max(1, loop.clientWidth);
  loop.dataset.theme = dark.matches ? "dark" : "light";
}

function waitsForPlay({ state }: Loop): boolean {
  return state === "paused" || state === "stopped";
}

function isIdle(loop: Loop): boolean {
  return waitsForPlay(loop) || loop.state === "suspended";
}

/** Starts a loop, and brings its picture into view, as it runs only there. */
function play(loop: Loop): void {
  loop.start();
  if (loop.reason === "offscreen") loop.scrollIntoView({ block: "nearest" });
}

/** Gets a result and a still picture at once, from an experiment that needs no real frames. */
function skipAhead(loop: Loop): void {
  loop.send("skip", "");
  loop.step();
}

/** Makes each control with data-sends="name" send that message, and play the loop. */
function bindSenders(section: Element, loop: Loop): void {
  for (const control of section.querySelectorAll<HTMLButtonElement | HTMLInputElement>("[data-sends]")) {
    control.addEventListener(control instanceof HTMLButtonElement ? "click" : "input", () => {
      loop.send(control.dataset.sends ?? "", control.value);
      play(loop);
    });
  }
}

function setDisabled(section: Element, disabled: boolean): void {
  for (const control of section.querySelectorAll(".controls :is(button, input, select)")) {
    control.toggleAttribute("disabled", disabled);
  }
}

/** Adds the section's Play and Pause button, and returns a function that brings it up to date. */
function addToggle(section: Element, loop: Loop): () => void {
  const heading = section.querySelector("h2");
  const toggle = Object.assign(document.createElement("button"), { type: "button", className: "toggle" });
  toggle.addEventListener("click", () => (waitsForPlay(loop) ? play(loop) : loop.pause()));
  section.prepend(toggle);
  return () => {
    const unavailable = { loading: "Loading", failed: "Failed" }[loop.state as string];
    const label = unavailable ?? (waitsForPlay(loop) ? "Play" : "Pause");
    if (toggle.textContent === label) return;
    toggle.textContent = label;
    toggle.ariaLabel = `${label}: ${heading?.textContent}`;
    toggle.disabled = unavailable !== undefined;
  };
}

/** Fills in the section's figures and lists, and reports whether all that come with no click are there. */
function showResults(section: Element, values: Record<string, number>, lists: Map<string, string>): boolean {
  const results = [...section.querySelectorAll<HTMLElement>("[data-value], [data-list]")];
  for (const result of results) {
    const { value: name = "", decimals = "0", list } = result.dataset;
    const value = values[name];
    if (list) result.textContent = lists.get(list) || unknown;
    else result.textContent = Number.isFinite(value) ? value.toFixed(Number(decimals)) : unknown;
  }
  return results.every((result) => result.textContent !== unknown || result.hasAttribute("data-on-request"));
}

/** Says how to get a result that is missing. A section that nobody has reached yet needs no advice. */
function adviceFor(loop: Loop, touched: boolean): string {
  if (loop.state === "failed") return "This experiment failed. Reload the page to try again.";
  if (waitsForPlay(loop)) return "Press Play to measure.";
  if (touched && loop.reason === "offscreen") return "Scroll the picture into view to measure.";
  return "";
}
