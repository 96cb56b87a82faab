// What is inside the element's shadow root: the canvas, the controls, the progress bar and the message.

import type { ProgressDetail, Reason, State } from "../api";
import type { Command } from "../loader/protocol";
import { saveRecording } from "../loader/replay";
import css from "./element.css";
import { HostSizing } from "./sizing";

/** A constructed sheet belongs to one document. */
const sharedSheets = new WeakMap<Document, CSSStyleSheet>();

const statusTexts: Record<string, string | undefined> = {
  "paused page": "Paused",
  "paused scene": "Paused by the game",
  "paused hidden": "Paused because the tab was hidden",
  "paused blurred": "Paused because the game lost focus",
  "stopped page": "Stopped",
  "stopped scene": "Stopped by the game",
  "stopped reduced-motion": "Not started: you prefer reduced motion",
};

/** The reasons for not running that neither the page nor the game will end by itself. */
const visitorsReasons: Reason[] = ["reduced-motion", "hidden", "blurred"];

export class View {
  /** Takes the pointer, also beside the picture. */
  readonly inputArea = Object.assign(document.createElement("div"), { className: "stage" });
  readonly sizing: HostSizing;
  readonly canvas = part("canvas", "canvas");
  readonly #progress = part("progress", "progress", { ariaLabel: "Loading" });
  readonly #message = part("p", "message", { role: "alert" });
  readonly #status = part("span", "status", { role: "status" });
  readonly #hint = part("span", "hint", { role: "status" });
  readonly #controls = part("div", "controls", { role: "group", ariaLabel: "Playback" });
  readonly #buttons: Record<"play" | "start" | "pause" | "stop", HTMLButtonElement>;
  readonly #root: ShadowRoot;

  constructor(root: ShadowRoot, onCommand: (command: Command) => void) {
    const button = (name: string, textContent: string, command: Command): HTMLButtonElement => {
      const made = part("button", `button ${name}`, { type: "button", textContent });
      made.addEventListener("click", ({ detail: clicks }) => {
        onCommand(command);
        // A click on Start should give the game the keys. A key press leaves the focus on the button, unless that is now hidden.
        const givesKeys = command === "start" && (clicks > 0 || made.hidden);
        if (givesKeys) this.focus({ preventScroll: true, focusVisible: clicks === 0 });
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
    this.inputArea.append(this.canvas, this.#progress, play, this.#hint, this.#controls, this.#message);
    this.#root = root;
    this.sizing = new HostSizing(root.host);
    root.append(
      Object.assign(document.createElement("div"), { className: "sizer" }),
      this.sizing.probe,
      this.inputArea,
    );
    this.adoptStyles();

    // Browsers draw the ring at the next key, whatever brought the focus. Here only the keyboard's own move does.
    this.inputArea.addEventListener("pointerdown", ({ target }) => {
      if (target === this.canvas || target === this.inputArea) this.canvas.dataset.ring = "off";
    });
    this.canvas.addEventListener("keyup", ({ code }) => {
      if (code === "Tab") this.canvas.dataset.ring = "on"; // WebKit draws none on a canvas that was once clicked
    });
    this.inputArea.addEventListener("focusout", ({ relatedTarget }) => {
      // Where only the window has lost the focus, the active element stays.
      if (!this.#holdsKeys(relatedTarget ?? root.activeElement)) delete this.canvas.dataset.ring;
    });
  }

  /** Styles the shadow root for the document that it is now in. Unlike inline styles, a strict CSP allows these sheets. */
  adoptStyles(): void {
    const page = this.#root.ownerDocument;
    if (!page.defaultView) return;
    const { CSSStyleSheet } = page.defaultView;
    let shared = sharedSheets.get(page);
    if (!shared) {
      shared = new CSSStyleSheet();
      shared.replaceSync(css);
      sharedSheets.set(page, shared);
    }
    const own = new CSSStyleSheet();
    this.#root.adoptedStyleSheets = [shared, own];
    this.sizing.writeTo(own);
  }

  focus(options?: FocusOptions): void {
    if (options?.focusVisible === false) this.canvas.dataset.ring = "off";
    this.canvas.focus(options);
    if (!this.#holdsKeys(this.#root.activeElement)) delete this.canvas.dataset.ring;
  }

  /** While a scene takes text, a field beside the canvas holds the focus for it. */
  #holdsKeys(target: EventTarget | null): boolean {
    return target !== null && (target === this.canvas || target === this.#root.querySelector("textarea"));
  }

  showState(state: State, reason: Reason, { controls, needsFocus }: { controls: boolean; needsFocus: boolean }): void {
    const playing = state === "running" || state === "suspended";
    this.#progress.hidden = state !== "loading";
    if (state !== "loading") this.#progress.removeAttribute("value");
    this.#message.hidden = state !== "failed";
    if (state !== "failed") this.#message.textContent = "";
    this.#controls.hidden = !controls || state === "failed";
    this.#status.textContent = statusTexts[`${state} ${reason}`] ?? "";
    // Not by the reason, which can change with no event. Under any other, the element is out of sight.
    this.#hint.textContent = state === "suspended" && needsFocus ? "Click or tap here to play" : "";

    // Without controls, a visitor still needs a way to start what the page did not stop.
    const { play, start, pause, stop } = this.#buttons;
    play.hidden = controls || playing || !visitorsReasons.includes(reason);
    // aria-disabled keeps the focus on a button that was just pressed.
    start.ariaDisabled = String(playing);
    pause.ariaDisabled = String(!playing);
    stop.ariaDisabled = String(!playing && state !== "paused");
  }

  showProgress({ loaded, total }: ProgressDetail): void {
    if (total === null) this.#progress.removeAttribute("value");
    else this.#progress.value = loaded / total;
  }

  /** Offers the run that led to it, if that was recorded. */
  showFailure(message: string, recording: string | null): void {
    this.#message.textContent = message;
    if (recording !== null) this.#offer("save", "Save this run", () => saveRecording(recording));
  }

  /** Speaks to the player. The console has the advice for the author. */
  showDropped(retry: () => void): void {
    this.#message.textContent = "The game could not be downloaded. Check your connection.";
    this.#offer("retry", "Try again", retry);
  }

  #offer(name: string, textContent: string, action: () => void): void {
    const button = part("button", `button ${name}`, { type: "button", textContent });
    button.addEventListener("click", action);
    this.#message.append(button);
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
