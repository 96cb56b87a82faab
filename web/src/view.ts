// What is inside the element's shadow root: the canvas, the controls, the progress bar and the message.

import type { ProgressDetail, Reason, State } from "./api";
import css from "./element.css";
import type { Command } from "./protocol";

let sharedSheet: CSSStyleSheet | undefined;

const statusTexts: Record<string, string | undefined> = {
  "paused page": "Paused",
  "paused scene": "Paused by the game",
  "paused hidden": "Paused because the tab was hidden",
  "stopped page": "Stopped",
  "stopped scene": "Stopped by the game",
  "stopped reduced-motion": "Not started: you prefer reduced motion",
};

export class View {
  readonly canvas = part("canvas", "canvas");
  readonly #progress = part("progress", "progress", { ariaLabel: "Loading" });
  readonly #message = part("p", "message", { role: "alert" });
  readonly #status = part("span", "status", { role: "status" });
  readonly #controls = part("div", "controls", { role: "group", ariaLabel: "Playback" });
  readonly #buttons: Record<"play" | "start" | "pause" | "stop", HTMLButtonElement>;
  readonly #sizeSheet = new CSSStyleSheet();

  constructor(root: ShadowRoot, run: (command: Command) => void) {
    const button = (name: string, textContent: string, command: Command): HTMLButtonElement => {
      const made = part("button", `button ${name}`, { type: "button", textContent });
      made.addEventListener("click", ({ detail: clicks }) => {
        run(command);
        // A click on Start should give the game the keys; the keyboard stays put unless its button goes.
        if (command === "start" && (clicks > 0 || made.hidden)) this.canvas.focus({ preventScroll: true });
      });
      return made;
    };
    this.#buttons = {
      play: button("play", "Play", "start"),
      start: button("start", "Start", "start"),
      pause: button("pause", "Pause", "pause"),
      stop: button("stop", "Stop", "stop"),
    };
    const { play, start, pause, stop } = this.#buttons;
    this.#controls.append(start, pause, stop, this.#status);
    const stage = Object.assign(document.createElement("div"), { className: "stage" });
    stage.append(this.canvas, this.#progress, play, this.#controls, this.#message);
    root.append(Object.assign(document.createElement("div"), { className: "sizer" }), stage);

    // Constructed sheets are not inline styles, so a strict CSP allows them.
    if (!sharedSheet) {
      sharedSheet = new CSSStyleSheet();
      sharedSheet.replaceSync(css);
    }
    root.adoptedStyleSheets = [sharedSheet, this.#sizeSheet];
  }

  showSize(width: number, height: number): void {
    this.#sizeSheet.replaceSync(`:host{--scene-width:${width};--scene-height:${height}}`);
  }

  showState(state: State, reason: Reason, controls: boolean): void {
    const playing = state === "running" || state === "suspended";
    this.#progress.hidden = state !== "loading";
    if (state !== "loading") this.#progress.removeAttribute("value");
    this.#message.hidden = state !== "failed";
    if (state !== "failed") this.#message.textContent = "";
    this.#controls.hidden = !controls || state === "failed";
    this.#status.textContent = statusTexts[`${state} ${reason}`] ?? "";

    // Without controls, a visitor still needs a way to start what the page did not stop.
    const { play, start, pause, stop } = this.#buttons;
    play.hidden = controls || playing || (reason !== "reduced-motion" && reason !== "hidden");
    // aria-disabled keeps the focus on a button that was just pressed.
    start.ariaDisabled = String(playing);
    pause.ariaDisabled = String(!playing);
    stop.ariaDisabled = String(!playing && state !== "paused");
  }

  showProgress({ loaded, total }: ProgressDetail): void {
    if (total === null) this.#progress.removeAttribute("value");
    else this.#progress.value = loaded / total;
  }

  showFailure(message: string): void {
    this.#message.textContent = message;
  }
}

function part<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  names: string,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.setAttribute("part", names);
  return element;
}
