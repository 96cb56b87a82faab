// The toolbar on the page of "frameloop serve".

import { saveRecording } from "../loader/replay";
import css from "./bar.css";
import { button, make, write } from "./controls";
import { FieldsPanel } from "./fields";
import type { ServedLoop } from "./served";
import { recall, remember } from "./tab";

const refreshEveryMs = 100;

/** The toolbar is for the first of the page's loops, but Start over is for all of them. More may join the list. */
export function addBar(loops: ServedLoop[]): void {
  const [served] = loops;
  const { loop } = served;
  const panel = new FieldsPanel(served);
  const focusGame = (): void => loop.canvas.focus({ preventScroll: true });

  const toggle = button("Pause", () => {
    if (served.playing) return served.hold();
    focusGame();
    void served.play();
  });
  const back = button("Back", () => served.seek(Math.max(0, served.tick - 1)));
  const step = button("Step", () => served.step());
  const takeOver = button("Take over", () => {
    focusGame();
    void served.takeOver();
  });
  const fields = button("Fields", () => panel.toggle());
  const startOver = button("Start over", async () => {
    const heard = await Promise.all(loops.map((each) => each.startOver()));
    if (heard.includes(true)) location.reload();
  });
  const undo = button("Undo", () => {
    for (const each of loops) each.undoStartOver();
  });
  const save = button("Save this run", async () => saveRecording(await served.publicText()));
  const fold = button("Hide", () => setFolded(!host.hasAttribute("folded")));

  const slider = make("input", { type: "range", ariaLabel: "Tick" });
  let dragging = false;
  slider.addEventListener("input", () => {
    served.seek(slider.valueAsNumber);
    refresh();
  });
  slider.addEventListener("pointerdown", () => {
    served.hold(); // or the run would grow under the pointer
    refresh();
    dragging = true;
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      if (dragging) setTimeout(focusGame); // later, as a tap gives the slider the focus after this event
      dragging = false;
    });
  }

  const [phase, count] = [make("span"), make("span")];
  const note = make("p", { role: "status" });
  const undoLine = make("p", {}, make("span", { textContent: "You have started over. " }), undo);

  function refresh(): void {
    const { tick, ticks } = served;
    const catchingUp = served.catchingUp || served.rebuilding;
    const replays = tick < ticks && !catchingUp;
    write(toggle, served.playing ? "Pause" : "Play");
    write(phase, catchingUp ? "Catching up: " : replays ? "Replay: " : "");
    write(count, `${catchingUp ? loop.stats.ticks : tick} / ${ticks}`);
    write(note, served.note);
    undoLine.hidden = !served.canUndo;
    toggle.disabled = step.disabled = catchingUp || loop.state === "failed" || (loop.state === "loading" && !replays);
    back.disabled = tick === 0 || catchingUp;
    takeOver.disabled = !replays || toggle.disabled;
    fields.ariaPressed = String(!panel.element.hidden);
    save.disabled = ticks === 0 && !(loop.state === "failed" && served.text);
    slider.disabled = ticks === 0 || catchingUp || served.ended;
    if (!dragging) Object.assign(slider, { max: ticks, value: tick });
    panel.refresh();
  }

  function setFolded(folded: boolean): void {
    write(fold, host.toggleAttribute("folded", folded) ? "Show toolbar" : "Hide");
    remember("folded", String(folded));
  }

  // The element's own button would save only as much of the run as it has replayed.
  loop.addEventListener("error", ({ detail }) => {
    if (!detail.fatal) return;
    if (loop instanceof Element) loop.shadowRoot?.querySelector("[part~=save]")?.remove();
    setFolded(false);
  });

  const position = make("div", { className: "position" }, phase, count);
  const controls = make("div", { className: "controls" });
  controls.append(slider, position, toggle, back, step, takeOver, fields, startOver, save, fold);
  const host = make("div", { id: "frameloop-bar", role: "group", ariaLabel: "This run" });
  const shadow = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(panel.element, note, undoLine, controls);
  shadow.addEventListener("click", refresh);
  setFolded(recall("folded") === "true");
  document.body.append(host);
  setInterval(refresh, refreshEveryMs);
  // A game that fills the window would lose its lowest part under the bar.
  new ResizeObserver(() => {
    const room = host.hasAttribute("folded") ? 0 : host.offsetHeight;
    Object.assign(document.documentElement.style, { boxSizing: "border-box", paddingBottom: `${room}px` });
  }).observe(host);
}
