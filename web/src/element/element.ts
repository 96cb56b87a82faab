// <frame-loop>: a shell that joins attributes and a shadow root to a handle.

import { defaults, maxSize } from "go:contract";
import type { Members, Reason, Replaying, State, Stats } from "../api";
import { Handle } from "../loader/handle";
import type { Setting } from "../loader/protocol";
import { adoptProperties, attributes, isFlag, reflect } from "./attributes";
import { Autofocus } from "./autofocus";
import { checkAttribute, checkClosed } from "./mistakes";
import { View } from "./view";

/** A function, so that the module can be imported where there is no HTMLElement. */
export function elementClass(defaultSrc: string): CustomElementConstructor {
  return class FrameLoopElement extends HTMLElement implements Members {
    static readonly observedAttributes = ["autofocus", ...attributes.map(({ attribute }) => attribute)];
    static {
      reflect(FrameLoopElement.prototype, (element, name) => Handle.option(element.#handle, name));
    }

    readonly #view = new View(this.attachShadow({ mode: "open" }), (command) => this[command]());
    readonly #handle = new Handle(this.#view.canvas, defaultSrc, this.#view.inputArea);
    readonly #autofocus = new Autofocus(this);
    readonly #params = new MutationObserver((records) => this.#sendParams(records));
    readonly #size = { width: defaults.width, height: defaults.height };

    constructor() {
      super();
      const handle = this.#handle;
      handle.addEventListener("progress", ({ detail }) => this.#view.showProgress(detail));
      handle.addEventListener("error", ({ detail }) => {
        if (!detail.fatal) return;
        if (Handle.dropped(handle)) this.#view.showDropped(() => Handle.retry(handle));
        else this.#view.showFailure(detail.message, handle.recording());
      });
      handle.addEventListener("ready", () => this.#autofocus.take());
      for (const type of ["ready", "progress", "statechange", "error", "message", "replayend"] as const) {
        handle.addEventListener(type, ({ detail }) => {
          if (type !== "progress" && type !== "message") this.#show();
          this.dispatchEvent(new CustomEvent(type, { detail }));
        });
      }
      this.#params.observe(this, { attributes: true });
      this.#view.inputArea.addEventListener("scenesize", () => this.#showSize());
      this.#showSize();
      this.#show();
    }

    connectedCallback(): void {
      adoptProperties(this);
      checkClosed(this);
      Handle.preload(this.#handle); // first, as laying the element out takes about as long as the server's answer
      this.#followPlace();
      this.#sendParams(this.getAttributeNames().map((attributeName) => ({ attributeName })));
      Handle.attach(this.#handle);
    }

    disconnectedCallback(): void {
      this.#followPlace();
      // A move is a removal and an insertion, and keeps the game.
      queueMicrotask(() => this.isConnected || Handle.detach(this.#handle));
    }

    adoptedCallback(): void {
      this.#view.adoptStyles();
      this.#view.inputArea.dispatchEvent(new Event("adopted"));
    }

    attributeChangedCallback(name: string, before: string | null, text: string | null): void {
      if (text === before) return;
      if (name === "autofocus") this.#autofocus.watch();
      else if (name !== "controls") Handle.set(this.#current, [[name, text !== null && isFlag(name) ? "on" : text]]);
      if (name === "width" || name === "height") this.#resize(name, text);
      if (name === "controls" || name === "when-blurred") this.#show();
    }

    get ready(): Promise<void> {
      return this.#handle.ready;
    }
    get state(): State {
      return this.#current.state;
    }
    get reason(): Reason {
      return this.#current.reason;
    }
    get stats(): Stats {
      return this.#current.stats;
    }
    get values(): Record<string, number> {
      return this.#current.values;
    }
    get replaying(): Replaying | null {
      return this.#current.replaying;
    }
    get canvas(): HTMLCanvasElement {
      return this.#current.canvas;
    }

    start(): void {
      this.#current.start();
    }
    pause(): void {
      this.#current.pause();
    }
    stop(): void {
      this.#current.stop();
    }
    step(): void {
      this.#current.step();
    }
    send(name: string, data?: string): void {
      this.#current.send(name, data);
    }
    recording(form?: symbol): string | null {
      return this.#current.recording(form);
    }
    replay(text: string): void {
      this.#current.replay(text);
    }
    seek(tick: number): Promise<void> {
      return this.#current.seek(tick);
    }
    takeOver(): void {
      this.#current.takeOver();
    }

    override focus(options?: FocusOptions): void {
      this.#view.focus(options);
    }

    /** The handle, with any change of data-* that the observer has yet to report. */
    get #current(): Handle {
      this.#sendParams(this.#params.takeRecords());
      return this.#handle;
    }

    #sendParams(changes: { attributeName: string | null }[]): void {
      const names = new Set(changes.map(({ attributeName }) => attributeName ?? ""));
      names.forEach(checkAttribute);
      const params = [...names]
        .filter((name) => name.startsWith("data-"))
        .map((name): Setting => [name, this.getAttribute(name)]);
      if (params.length > 0) Handle.set(this.#handle, params);
    }

    /** The page's layout cannot wait for Go, which reports a bad size later. */
    #resize(side: "width" | "height", text: string | null): void {
      const length = Number(text ?? defaults[side]);
      if (length >= 1 && length <= maxSize) this.#size[side] = length;
      this.#showSize();
    }

    #showSize(): void {
      const length = (side: "width" | "height"): number =>
        Number(Handle.option(this.#handle, side) ?? this.#size[side]);
      this.#view.sizing.setScene(length("width"), length("height"));
    }

    #show(): void {
      const needsFocus = (Handle.option(this.#handle, "when-blurred") ?? "run") !== "run";
      const { state, reason } = this.#handle;
      this.#view.showState(state, reason, { controls: this.hasAttribute("controls"), needsFocus });
    }

    #followPlace(): void {
      this.#view.sizing.watch();
      this.#autofocus.watch();
    }
  };
}
