// The bar on the page of "frameloop serve".

import { saveRecording } from "../loader/replay";
import css from "./bar.css";
import type { Run } from "./run";
import { recall, remember } from "./tab";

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
    if (run.playing) return run.hold();
    loop.canvas.focus();
    run.play();
  });
  const step = button("Step", () => {
    run.hold();
    loop.step();
  });
  const takeOver = button("Take over", () => {
    loop.canvas.focus();
    run.takeOver();
  });
  const startOver = button("Start over", () => run.startOver());
  const save = button("Save this run", async () => saveRecording(await run.publicText()));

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
    const replays = tick < ticks && !run.catchingUp;
    write(position, `${run.catchingUp ? "Catching up: " : replays ? "Replay: " : ""}${tick} / ${ticks}`);
    write(note, run.note);
    toggle.disabled = step.disabled = run.catchingUp || loop.state === "failed" || loop.state === "loading";
    takeOver.hidden = !replays || toggle.disabled;
    save.disabled = ticks === 0;
    slider.disabled = ticks === 0 || run.catchingUp || run.ended;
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
  const setFolded = (folded: boolean): void => {
    write(fold, host.toggleAttribute("folded", folded) ? "Show toolbar" : "Hide");
    remember("folded", String(folded));
  };
  const fold = button("Hide", () => setFolded(!host.hasAttribute("folded")));
  setFolded(recall("folded") === "true");
  shadow.append(note, toggle, step, slider, position, takeOver, startOver, save, fold);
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
