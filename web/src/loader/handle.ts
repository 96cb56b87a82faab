// A loop as a page holds it: it takes settings and commands at once, and passes them on when the program is there.

import { inboxFull, maxMessages, maxRecordingBytes, maxTicks } from "go:contract";
import type { ErrorDetail, Events, HandleMembers, Options, Reason, Replaying, State, Stats } from "../api";
import { keepFlexSize } from "../element/sizing";
import { claim, label, release } from "./canvas";
import { Dropped, Failure, shorten } from "./failure";
import { isLazy, whenNear } from "./lazy";
import { Poster } from "./poster";
import { join, preload } from "./program";
import type { Command, Listener, Loop, NewLoop, Setting } from "./protocol";
import { Readiness } from "./readiness";
import { type Recordings, readVitals, withSecrets } from "./remains";
import { seek } from "./replay";
import { loaderSettings, settingsOf } from "./settings";

const TypedTarget = EventTarget as new () => Events & EventTarget;

/** The static methods are for the element and for mount, and no part of a handle's public members. */
export class Handle extends TypedTarget implements HandleMembers {
  readonly #canvas: HTMLCanvasElement;
  readonly #inputArea: HTMLElement;
  readonly #defaultSrc: string;
  readonly #settings = new Map<string, string>();
  readonly #poster: Poster;
  #waiting: Command[] = [];
  #unsent: [name: string, data: string][] = [];
  /** A replay that was asked for before there was a loop, and each command after it. */
  #afterOpen: ((loop: Loop) => void)[] = [];
  #failure?: Failure; // the latest that was fatal
  // What is left of a loop whose program has ended.
  #lastTick = 0;
  #lastRecording: Recordings | null = null;
  #ready = new Readiness();
  #state: State = "loading"; // as last announced
  #loop?: Loop;
  #attached = false;
  #destroyed = false;
  #lazy = false;
  #far = false; // lazy, and waiting to come near
  #wantsPoster = false;
  #leave?: () => void;
  #unlabel?: () => void;

  /** The element passes an input area around its canvas; see NewLoop. */
  constructor(canvas: HTMLCanvasElement, defaultSrc: string, inputArea: HTMLElement = canvas) {
    super();
    this.#canvas = canvas;
    this.#inputArea = inputArea;
    this.#defaultSrc = defaultSrc;
    this.#poster = new Poster(canvas, (message) => this.#report({ code: "bad-option", message, fatal: false }));
  }

  /** Begins the download just before `attach`, but not of the default src: the page may be about to set its own. */
  static preload(handle: Handle): void {
    if (!handle.#attached && !handle.#lazy && handle.#settings.has("src")) preload(handle.#url());
  }

  static attach(handle: Handle): void {
    if (handle.#attached) return;
    handle.#attached = true;
    handle.#load();
  }

  /** Releases the loop. The handle can be attached again, and a `ready` that is pending waits for that. */
  static detach(handle: Handle): void {
    handle.#attached = false;
    handle.#forgetCalls();
    handle.#unload();
    handle.#showPoster(false);
    handle.#announce("stopped");
  }

  /** Whether the latest failure was that of a download, which `retry` may mend. */
  static dropped(handle: Handle): boolean {
    return handle.#failure instanceof Dropped;
  }

  static retry(handle: Handle): void {
    handle.#load();
  }

  static set(handle: Handle, settings: Setting[]): void {
    handle.#apply(settings);
  }

  /** The value in force, once there is a loop. */
  static option(handle: Handle, name: string): string | number | boolean | null | undefined {
    return handle.#loop?.option(name);
  }

  get ready(): Promise<void> {
    return this.#ready.promise;
  }
  get state(): State {
    return this.#loop?.state() ?? this.#state;
  }
  get reason(): Reason {
    return this.#loop?.reason() ?? "";
  }
  get stats(): Stats {
    return this.#loop?.stats() ?? noStats(this.#lastTick);
  }
  get values(): Record<string, number> {
    return this.#loop?.values() ?? {};
  }
  get replaying(): Replaying | null {
    return this.#loop?.replaying() ?? null;
  }
  get canvas(): HTMLCanvasElement {
    return this.#canvas;
  }

  start(): void {
    this.#command("start");
  }
  pause(): void {
    this.#command("pause");
  }
  stop(): void {
    this.#command("stop");
  }
  step(): void {
    this.#command("step");
  }

  send(name: string, data = ""): void {
    if (typeof name !== "string" || typeof data !== "string") {
      throw new TypeError(
        "send needs a name and data that are strings. Use String or JSON.stringify for anything else.",
      );
    }
    if (this.#loop) {
      const refusal = this.#loop.send(name, data);
      if (refusal) throw new RangeError(refusal);
    } else if (this.#canWait) {
      if (this.#unsent.length === maxMessages) throw new RangeError(`"${shorten(name)}"${inboxFull}`);
      this.#unsent.push([name, data]);
    }
  }

  recording(form?: symbol): string | null {
    const isPrivate = form === withSecrets;
    return this.#loop?.recording(isPrivate) ?? this.#lastRecording?.[isPrivate ? 1 : 0] ?? null;
  }

  replay(text: string): void {
    if (typeof text !== "string") throw new TypeError("replay needs the text of a recording, as recording() gives it.");
    // One character too many is enough for Go to refuse it, and more might not fit in its memory.
    const play = (loop: Loop): void => loop.replay(text.slice(0, maxRecordingBytes + 1));
    if (this.#loop) play(this.#loop);
    else if (this.#canWait) this.#afterOpen.push(play);
  }

  async seek(tick: number): Promise<void> {
    if (!(Number.isInteger(tick) && tick >= 0)) {
      throw new RangeError(`seek needs a whole number of ticks from 0, not ${shorten(tick)}.`);
    }
    if (!this.#loop) await this.ready;
    const loop = this.#loop;
    const isCurrent = (): boolean => this.#loop === loop;
    if (loop) await seek(loop, Math.min(tick, maxTicks), isCurrent);
    if (this.state === "failed") throw this.#failure;
    if (!loop || !isCurrent()) throw new Failure("destroyed", "The loop was removed or replaced during the seek.");
  }

  takeOver(): void {
    if (this.#afterOpen.length > 0) this.#afterOpen.push((loop) => loop.takeOver());
    this.#loop?.takeOver();
  }

  configure(options: Options): void {
    this.#apply(settingsOf(options));
  }

  destroy(): void {
    if (this.#destroyed) return;
    this.#destroyed = true;
    this.#ready.settle(new Failure("destroyed", "The loop was destroyed before its first picture."));
    this.#unload(); // first, as the program puts back the role that the label gave
    this.#unlabel?.();
    Handle.detach(this);
  }

  #command(command: Command): void {
    if (this.#loop) this.#loop.command(command);
    else if (this.#afterOpen.length > 0) this.#afterOpen.push((loop) => loop.command(command));
    else if (this.#canWait) this.#waiting.push(command);
  }

  get #canWait(): boolean {
    return !this.#destroyed && this.#state !== "failed";
  }

  #apply(settings: Setting[]): void {
    if (this.#destroyed) return;
    const [src, scene] = [this.#url(), this.#scene()];
    for (const [name, text] of settings) {
      if (text === null) this.#settings.delete(name);
      else this.#settings.set(name, text);
      if (name === "loading") this.#lazy = isLazy(text, this.#lazy);
      if (name === "alt") {
        this.#unlabel?.();
        this.#unlabel = text === null ? undefined : label(this.#canvas, text);
      }
    }
    if (!this.#attached) return;
    this.#showPoster(this.#wantsPoster);
    const newScene = scene !== this.#scene();
    const retry = newScene && !this.#loop && this.#state === "failed";
    if (src !== this.#url() || retry || (this.#far && !this.#lazy)) {
      this.#load();
      return;
    }
    if (newScene) this.#ready = this.#ready.renewed();
    this.#loop?.configure(forGo(settings));
  }

  #scene(): string {
    return (this.#settings.get("scene") ?? "").trim().toLowerCase();
  }

  #url(): string {
    const src = this.#settings.get("src")?.trim() || this.#defaultSrc;
    return URL.canParse(src, document.baseURI) ? new URL(src, document.baseURI).href : src;
  }

  #load(): void {
    this.#unload();
    this.#ready = this.#ready.renewed();
    let wanted = true;
    this.#leave = () => {
      wanted = false;
    };
    // A moment later, so that the page can still set src and add its listeners.
    queueMicrotask(() => wanted && (this.#lazy ? this.#joinWhenNear() : this.#join()));
    this.#announce("loading");
  }

  #joinWhenNear(): void {
    this.#far = true;
    this.#leave = whenNear(this.#canvas, () => this.#join());
  }

  #join(): void {
    this.#far = false;
    const context = claim(this.#canvas);
    if (context instanceof Failure) {
      this.#fail(context);
      return;
    }
    this.#showPoster(true);
    const restoreFlex = this.#inputArea === this.#canvas ? keepFlexSize(this.#canvas) : undefined;
    const leave = join(this.#url(), {
      progress: (detail) => this.#emit("progress", { ...detail }),
      started: (newLoop) => this.#open(newLoop, context),
      failed: (...ending) => this.#fail(...ending),
    });
    this.#leave = () => {
      leave();
      restoreFlex?.();
      release(this.#canvas);
    };
  }

  #open(newLoop: NewLoop, context: CanvasRenderingContext2D): void {
    const listener: Listener = {
      ready: () => {
        this.#showPoster(false);
        this.#ready.settle();
        this.#emit("ready", null);
      },
      state: (state) => this.#announce(state),
      error: (detail) => this.#report(detail),
      message: (detail) => this.#emit("message", detail),
      replayEnd: (detail, warning) => {
        if (warning) console.warn(`frameloop: ${warning}`);
        this.#emit("replayend", detail);
      },
    };
    this.#loop = newLoop(context, listener, this.#inputArea);
    for (const message of this.#unsent.splice(0)) this.#loop?.send(...message);
    const open = this.#afterOpen.length > 0 ? this.#loop?.prepare : this.#loop?.open;
    open?.(forGo([...this.#settings]), this.#waiting.splice(0));
    for (const step of this.#afterOpen.splice(0)) if (this.#loop) step(this.#loop);
  }

  #showPoster(wanted: boolean): void {
    this.#wantsPoster = wanted;
    this.#poster.show((wanted && this.#settings.get("poster")?.trim()) || "");
  }

  #unload(): void {
    this.#far = false;
    [this.#lastTick, this.#lastRecording] = [0, null];
    const [loop, leave] = [this.#loop, this.#leave];
    this.#loop = this.#leave = undefined;
    leave?.();
    loop?.destroy();
  }

  #forgetCalls(): void {
    this.#waiting = [];
    this.#unsent = [];
    this.#afterOpen = [];
  }

  #fail(failure: Failure, memory?: ArrayBuffer): void {
    const vitals = this.#loop?.vitals;
    this.#unload();
    if (vitals && memory) {
      [this.#lastTick, this.#lastRecording] = readVitals(memory, vitals);
      failure = new Failure(failure.code, `${failure.message} It was at tick ${this.#lastTick}.`);
    }
    if (!(failure instanceof Dropped)) this.#forgetCalls(); // a retry still starts or replays what the page asked for
    const previous = this.#state;
    this.#state = "failed";
    this.#report({ code: failure.code, message: failure.message, fatal: true }, failure);
    if (previous !== "failed" && this.#state === "failed") this.#emit("statechange", { state: "failed", previous });
  }

  #report(detail: ErrorDetail, failure?: Failure): void {
    if (detail.fatal) {
      this.#failure = failure ?? new Failure(detail.code, detail.message);
      this.#ready.settle(this.#failure);
    }
    console.warn(`frameloop: ${detail.message}`);
    this.#emit("error", detail);
  }

  #announce(state: State): void {
    const previous = this.#state;
    this.#state = state;
    if (state !== previous) this.#emit("statechange", { state, previous });
  }

  #emit(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

function forGo(settings: Setting[]): Setting[] {
  return settings.filter(([name]) => !loaderSettings.includes(name));
}

function noStats(ticks: number): Stats {
  return {
    frames: 0,
    ticks,
    alpha: 0,
    fps: 0,
    tps: 0,
    displayHz: 0,
    frameMs: { p50: 0, p95: 0, p99: 0, max: 0 },
    elapsedMs: 0,
    simulatedMs: 0,
    pendingMs: 0,
    droppedMs: 0,
    gpuShapes: 0,
    updateMs: 0,
    drawMs: 0,
    paintMs: 0,
  };
}
