// One loop on the page of "frameloop serve": it does what the toolbar and the server say, and reports to the server.

import type { ErrorDetail, Events, FrameLoopElement, Handle, Members } from "../api";
import { withSecrets } from "../loader/remains";
import { hideSecrets, type Reply, type Reporter, type Status, type Step } from "./report";

const reportEveryMs = 500;
const retryEveryMs = 2000; // the browser logs each request that fails

/** These keys leave a replay alone, as they are for the browser. */
const browserKeys = /^(Alt|Control|Meta|Shift|Tab|F\d+)$/;

export class Run {
  readonly loop: Members & Events;
  /** What the author should know about this run. */
  note = "";
  /** Whether the server's steps are under way. */
  catchingUp = false;
  /** Whether the program has ended, so that only a reload helps. */
  ended = false;

  readonly #reporter: Reporter;
  #reports = Promise.resolve(true);
  #taken = 0;
  #errors: ErrorDetail[] = [];
  #sought: number | null = null;
  #seeks = 0; // that are under way
  #held = false;
  #goesLiveAtEnd = false;
  #startOver = false;
  #leaving = false;
  /** The whole run, while the loop replays it. The loop's own recording ends at its current tick. */
  #whole: string | null = null;

  constructor(loop: FrameLoopElement | Handle, reporter: Reporter) {
    this.loop = loop;
    this.#reporter = reporter;
    if ("configure" in loop) loop.configure({ record: true });
    else loop.setAttribute("record", "");
    this.#listenTo("configure" in loop ? loop.canvas : loop);
    this.#obey(reporter.first());
    void this.#keepReporting();
  }

  get tick(): number {
    return this.loop.stats.ticks;
  }

  get ticks(): number {
    return this.loop.replaying?.ticks ?? this.tick;
  }

  get playing(): boolean {
    return this.loop.state === "running" || this.loop.state === "suspended";
  }

  /** The run with its secrets, so that it has them when it goes live again. */
  get text(): string {
    if (!this.loop.replaying && !this.ended && this.loop.state !== "loading") this.#whole = null;
    return this.#whole ?? (this.loop as { recording(form: symbol): string | null }).recording(withSecrets) ?? "";
  }

  /** The run as anyone may have it. */
  async publicText(): Promise<string> {
    const text = this.text;
    return this.#whole === null ? (this.loop.recording() ?? "") : hideSecrets(text);
  }

  play(): void {
    this.#goesLiveAtEnd = true;
    this.loop.start();
  }

  /** Pauses, and the scene does not hear of it. */
  hold(): void {
    this.#held ||= this.playing;
    this.#goesLiveAtEnd = false;
    this.loop.canvas.dispatchEvent(new Event("frameloophold"));
  }

  takeOver(): void {
    if (!this.catchingUp && this.#seeks === 0) this.loop.takeOver();
  }

  async seek(tick: number): Promise<void> {
    this.hold();
    this.#whole = this.text;
    if (this.loop.state === "failed") this.loop.replay(this.#whole);
    this.#sought = tick;
    this.#seeks++;
    await this.loop.seek(tick).catch(() => {}); // the error event has the cause
    if (--this.#seeks === 0) void this.#report();
  }

  async startOver(): Promise<void> {
    this.#startOver = true;
    await this.leave();
    location.reload();
  }

  /** Resolves when the server has the place. */
  async leave(): Promise<void> {
    this.#leaving = true;
    await this.#report();
  }

  #listenTo(game: HTMLElement): void {
    this.loop.addEventListener("error", ({ detail }) => {
      this.#errors.push(detail);
      this.ended ||= detail.fatal && detail.code !== "panic";
    });
    this.loop.addEventListener("statechange", () => {
      this.#held &&= !this.playing;
      this.ended &&= this.loop.state === "failed";
      void this.#report();
    });
    this.loop.addEventListener("replayend", () => this.#goesLiveAtEnd && this.loop.start());
    game.addEventListener("pointerdown", () => this.takeOver(), { capture: true });
    const onKey = ({ key, altKey, ctrlKey, metaKey }: KeyboardEvent): void => {
      if (!(altKey || ctrlKey || metaKey || browserKeys.test(key))) this.takeOver();
    };
    game.addEventListener("keydown", onKey, { capture: true });
    document.addEventListener("visibilitychange", () => this.#report());
    addEventListener("pagehide", () => this.#reporter.last({ ...this.#takeStatus(), leaving: true }, this.text));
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
      if (this.#sought === null) this.#obey(reply); // or the author has moved on
      return reply !== null;
    });
    return this.#reports;
  }

  #takeStatus(): Status {
    const { state, replaying } = this.loop;
    const busy = this.catchingUp || this.#seeks > 0;
    const sought = this.#sought;
    this.#sought = null;
    const errors = busy || state === "loading" ? [] : this.#errors.splice(0);
    const flags = { taken: this.#taken, held: this.#held, startOver: this.#startOver, leaving: this.#leaving };
    return { state, tick: this.tick, replaying: replaying !== null, errors, busy, sought, ...flags };
  }

  #obey(reply: Reply | null): void {
    this.note = reply?.note ?? this.note;
    if (reply?.steps) void this.#take(reply.steps);
  }

  async #take(steps: Step[]): Promise<void> {
    this.#taken++;
    this.catchingUp = true;
    for (const step of steps) {
      if (step.do === "seek") await this.loop.seek(step.tick).catch(() => {});
      else if (step.do === "replay") this.#replay(step.text);
      else if (step.do === "start") this.play();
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
