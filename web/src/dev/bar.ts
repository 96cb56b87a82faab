// The bar on the page of "frameloop serve".

import { saveRecording } from "../loader/replay";
import css from "./bar.css";
import type { Run } from "./run";

const refreshEveryMs = 100;

export function addBar(run: Run): void {
  const { loop } = run;
  const button = (label: string, act: () => void): HTMLButtonElement => {
    const element = Object.assign(document.createElement("button"), { type: "button", textContent: label });
    element.addEventListener("mousedown", (event) => event.preventDefault()); // the keys stay with the game
    element.addEventListener("click", () => {
      act();
      refresh();
    });
    return element;
  };
  const toggle = button("Pause", () => {
    if (run.playing) return loop.pause();
    loop.canvas.focus();
    loop.start();
  });
  const step = button("Step", () => {
    loop.pause();
    loop.step();
  });
  const afresh = button("Start over", () => run.startAfresh());
  const save = button("Save this run", () => saveRecording(run.text ?? ""));

  const slider = Object.assign(document.createElement("input"), { type: "range", ariaLabel: "Tick" });
  let seeks = 0; // that are under way
  slider.addEventListener("input", async () => {
    seeks++;
    await run.seek(slider.valueAsNumber);
    seeks--;
  });
  const position = document.createElement("span");
  const note = Object.assign(document.createElement("p"), { role: "status" });

  function refresh(): void {
    const { tick, ticks } = run;
    write(toggle, run.playing ? "Pause" : "Play");
    write(position, `${tick} / ${ticks}`);
    write(note, run.note);
    toggle.disabled = step.disabled = loop.state === "failed" || loop.state === "loading";
    save.disabled = slider.disabled = ticks === 0;
    if (seeks === 0) Object.assign(slider, { max: ticks, value: tick });
  }

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  const host = Object.assign(document.createElement("div"), {
    id: "frameloop-bar",
    role: "group",
    ariaLabel: "This run",
  });
  const shadow = host.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [sheet];
  const fold = button("Hide", () => write(fold, host.toggleAttribute("folded") ? "Run" : "Hide"));
  shadow.append(note, toggle, step, slider, position, afresh, save, fold);
  document.body.append(host);
  setInterval(refresh, refreshEveryMs);
  // A game that fills the window would lose its lowest part under the bar.
  new ResizeObserver(() => {
    const room = host.hasAttribute("folded") ? 0 : host.offsetHeight;
    Object.assign(document.documentElement.style, { boxSizing: "border-box", paddingBottom: `${room}px` });
  }).observe(host);
}

/** Leaves equal text alone, so that it can be selected and is not spoken again. */
function write(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
