// One loop on the page of "frameloop serve": it does what the toolbar and the server say, and reports to the server.

import type { ErrorDetail, Events, FrameLoopElement, Handle, Members } from "../api";
import { withSecrets } from "../loader/remains";
import { inspect } from "./inspect";
import { hideSecrets, type Reply, type Reporter, type Status, type Step } from "./report";
import { takeOverOnInput } from "./takeover";

const reportEveryMs = 500;
const retryEveryMs = 2000; // the browser logs each request that fails

export class ServedLoop {
  readonly loop: Members & Events;
  /** Whether the server's steps are under way. */
  catchingUp = false;
  /** Whether the program has ended, so that only a reload helps. */
  ended = false;

  readonly #reporter: Reporter;
  #reports = Promise.resolve(true);
  #reply: Reply | null = null; // the latest
  #taken = 0;
  #errors: ErrorDetail[] = [];
  #held = false;
  #goesLiveAtEnd = false;
  #leaving = false;
  /** What the author has asked for, and the server has yet to hear. */
  #asked: Partial<Pick<Status, "sought" | "undo">> = {};
  #startOver = false;
  /** The whole run, while the loop replays it. The loop's own recording ends at its current tick. */
  #whole: string | null = null;
  /** The way back to the run that Start over has dropped while there was no server to keep it. */
  #discarded: Step[] | null = null;

  /** The tick that the author's latest seek goes to, until it is there. */
  #target: number | null = null;
  #seeking = Promise.resolve();

  #buildFails = false;
  #playsOnceBuilt = false;

  constructor(loop: FrameLoopElement | Handle, reporter: Reporter) {
    this.loop = loop;
    this.#reporter = reporter;
    if ("configure" in loop) loop.configure({ record: true });
    else loop.setAttribute("record", "");
    this.#listen();
    takeOverOnInput("configure" in loop ? loop.canvas : loop, () => this.takeOver());
    this.#obey(reporter.first());
    void this.#keepReporting();
  }

  /** The tick that is shown, or that the loop is on its way to. */
  get tick(): number {
    return this.#target ?? inspect(this.loop).rebuildsTo ?? this.loop.stats.ticks;
  }

  get ticks(): number {
    const wholeTicks = this.ended ? this.#whole?.match(/(\d+) end\s*$/)?.[1] : undefined;
    return this.loop.replaying?.ticks ?? Number(wholeTicks ?? this.loop.stats.ticks);
  }

  get playing(): boolean {
    return this.loop.state === "running" || this.loop.state === "suspended";
  }

  /** Whether it stands still for the author, and not for the game's own pause. */
  get held(): boolean {
    return this.loop.state === "paused" && (this.#held || this.loop.replaying !== null);
  }

  /** Whether the scene is being replayed from its start, so that play can go on. */
  get rebuilding(): boolean {
    return inspect(this.loop).rebuildsTo !== undefined;
  }

  /** What the author should know about this run. */
  get note(): string {
    return [this.#reply?.note, inspect(this.loop).note].filter(Boolean).join("\n");
  }

  get canUndo(): boolean {
    return this.#discarded !== null || !!this.#reply?.canUndo;
  }

  /** The run with its secrets, so that it has them when it goes live again. */
  get text(): string {
    if (!this.loop.replaying && !this.ended && this.loop.state !== "loading") this.#whole = null;
    return this.#whole ?? (this.loop as { recording(form: symbol): string | null }).recording(withSecrets) ?? "";
  }

  /** The run as anyone may have it. */
  async publicText(): Promise<string> {
    const text = this.text;
    if (this.#whole === null) return this.loop.recording() ?? "";
    return inspect(this.loop, { run: text }).publicRun ?? hideSecrets(text);
  }

  async play(): Promise<void> {
    if (this.#target !== null) await this.#seeking;
    this.#goesLiveAtEnd = true;
    this.loop.start();
  }

  /** Pauses, and the scene does not hear of it. */
  hold(): void {
    this.#held ||= this.playing;
    this.#goesLiveAtEnd = false;
    this.loop.canvas.dispatchEvent(new Event("frameloophold"));
  }

  step(): void {
    this.hold();
    const needsCheck = this.#target !== null || inspect(this.loop).restored; // which only a seek makes at each tick
    if (needsCheck && this.tick < this.ticks) this.seek(this.tick + 1);
    else this.loop.step();
  }

  /** Of the ticks that are asked for during a seek, only the last is shown. */
  seek(tick: number): void {
    const underWay = this.#target !== null;
    this.hold();
    this.#whole = this.text;
    this.#target = this.#asked.sought = tick;
    if (this.ended) void this.#reload();
    else if (!underWay) this.#seeking = this.#seekTarget();
  }

  async #seekTarget(): Promise<void> {
    for (let reached: number | null = null; this.#target !== null && this.#target !== reached; ) {
      reached = this.#target;
      if (this.loop.state === "failed") this.loop.replay(this.text);
      await this.loop.seek(reached).catch(() => {}); // the error event has the cause
    }
    this.#target = null;
    void this.#report();
  }

  /** Returns a promise if the loop is not live at once. That resolves when it is, or has failed. */
  takeOver(): Promise<void> | undefined {
    if (this.catchingUp || this.#buildFails) return undefined;
    if (this.#target !== null) return this.#seeking.then(() => this.takeOver());
    this.loop.takeOver();
    if (!this.rebuilding) return undefined;
    return new Promise((resolve) => {
      const check = (): void => {
        if (this.rebuilding) return;
        this.loop.removeEventListener("statechange", check);
        resolve();
      };
      this.loop.addEventListener("statechange", check);
    });
  }

  /** Resolves to whether the server has heard, so that a reload begins a new run. If not, the new run has begun here. */
  async startOver(): Promise<boolean> {
    this.#startOver = true;
    if (await this.leave()) return true;
    this.#startOver = this.#leaving = false;
    const text = this.text;
    this.#discarded ??= [
      { do: "replay", text },
      { do: "seek", tick: this.tick },
    ];
    if (this.loop.state === "failed") this.loop.replay(text); // only a replay clears a panic
    this.loop.stop();
    void this.play();
    return false;
  }

  undoStartOver(): void {
    if (this.#discarded) void this.#take(this.#discarded);
    else this.#asked.undo = true;
    this.#discarded = null;
    void this.#report();
  }

  /** Holds the game while a build's error covers it. Its place stays that of a game in play. */
  waitForBuild(fails: boolean): void {
    this.#buildFails = fails;
    if (fails && this.playing) {
      this.#playsOnceBuilt = true;
      this.hold();
    } else if (!fails && this.#playsOnceBuilt) {
      this.#playsOnceBuilt = false;
      void this.play();
    }
  }

  /** Resolves to whether the server has the place. */
  leave(): Promise<boolean> {
    this.#leaving = true;
    return this.#report();
  }

  async #reload(): Promise<void> {
    if (await this.leave()) location.reload();
    else [this.#leaving, this.#target] = [false, null];
  }

  #listen(): void {
    this.loop.addEventListener("error", ({ detail }) => {
      this.#errors.push(detail);
      this.ended ||= detail.fatal && detail.code !== "panic";
    });
    this.loop.addEventListener("statechange", () => {
      this.#held &&= !this.playing;
      this.ended &&= this.loop.state === "failed";
      this.waitForBuild(this.#buildFails);
      void this.#report();
    });
    this.loop.addEventListener("replayend", () => this.#goesLiveAtEnd && this.loop.start());
    document.addEventListener("visibilitychange", () => this.#report());
    addEventListener("pagehide", () => {
      this.#leaving = true;
      this.#reporter.last(this.#takeStatus(), this.text);
    });
    addEventListener("pageshow", ({ persisted }) => {
      this.#leaving &&= !persisted;
    });
  }

  async #keepReporting(): Promise<void> {
    for (;;) {
      const answered = await this.#report();
      await new Promise((resolve) => setTimeout(resolve, answered ? reportEveryMs : retryEveryMs));
    }
  }

  /** Reports take turns. It resolves to whether the server answered. */
  #report(): Promise<boolean> {
    this.#reports = this.#reports.then(async () => {
      const reply = await this.#reporter.send(this.#takeStatus(), this.text);
      if (this.#asked.sought === undefined) this.#obey(reply); // or the author has moved on
      return reply !== null;
    });
    return this.#reports;
  }

  #takeStatus(): Status {
    const state = this.#playsOnceBuilt && this.loop.state === "paused" ? "running" : this.loop.state;
    const busy = this.catchingUp || this.#target !== null || this.rebuilding;
    const errors = busy || state === "loading" ? [] : this.#errors.splice(0);
    const { sought = null, undo = false } = this.#asked;
    this.#asked = {};
    const flags = { taken: this.#taken, held: this.#held, startOver: this.#startOver, leaving: this.#leaving };
    return { state, tick: this.tick, replaying: this.loop.replaying !== null, errors, busy, sought, undo, ...flags };
  }

  #obey(reply: Reply | null): void {
    this.#reply = reply ?? this.#reply;
    if (!reply?.steps) return;
    this.#taken++;
    if (!this.ended) void this.#take(reply.steps);
    else if (!this.#leaving) void this.#reload();
  }

  async #take(steps: Step[]): Promise<void> {
    this.catchingUp = true;
    for (const step of steps) {
      if (step.do === "seek") await this.loop.seek(step.tick ?? 0).catch(() => {});
      else if (step.do === "replay") this.#replay(step.text ?? "");
      else if (step.do === "start") void this.play();
      else if (step.do === "watch") this.loop.start();
      else if (step.do === "hold") this.hold();
      else this.loop[step.do]();
    }
    this.catchingUp = false;
    void this.#report();
  }

  #replay(text: string): void {
    [this.#whole, this.#goesLiveAtEnd] = [text, false];
    this.loop.replay(text);
  }
}
