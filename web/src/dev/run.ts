// One loop's run on the page of "frameloop serve": the bar can seek in it, and it is kept across a new build.

import type { Events, FrameLoopElement, Handle, Members } from "../api";

/** What is kept in sessionStorage across a reload. With no text, the next page starts a new run. */
type Place = { text?: string; tick?: number; live?: boolean; playing?: boolean; note?: string };

export class Run {
  readonly loop: Members & Events;
  /** What the developer should know about this run. */
  note = "";
  readonly #key: string;
  /** The whole run, while the loop replays it. The loop's own recording ends at its current tick. */
  #whole: string | null = null;
  /** The tick that a panic keeps the run from reaching. The next build tries for it again. */
  #blockedAt: number | null = null;

  constructor(loop: FrameLoopElement | Handle, key: string) {
    this.loop = loop;
    this.#key = key;
    if ("configure" in loop) loop.configure({ record: true });
    else loop.setAttribute("record", "");
    this.loop.addEventListener("error", ({ detail }) => {
      if (detail.code === "diverged") this.note = `This build plays the run differently. ${detail.message}`;
      if (detail.code === "bad-recording") this.note = detail.message;
    });
    this.loop.addEventListener("statechange", ({ detail }) => {
      const goesLive = detail.previous === "paused" && !loop.replaying && detail.state !== "failed";
      if (goesLive) this.#whole = this.#blockedAt = null;
    });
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

  get text(): string | null {
    const inside = this.loop.replaying !== null || this.loop.state === "failed";
    return (inside && this.#whole) || this.loop.recording();
  }

  /** Goes to the place that the page before left, or else plays the recording at an address, if there is one. */
  async begin(address: string | null): Promise<void> {
    const place = this.#takePlace();
    this.note = place?.note ?? "";
    if (place?.text) {
      this.#replay(place.text);
      const arrived = await this.seek(place.tick ?? 0);
      if (arrived && (place.live || place.playing)) this.loop.start();
      if (arrived && !place.playing) this.loop.pause(); // after a start it is live, so the game's own pause menu works
    } else if (address && !place) {
      this.#replay(await (await fetch(address)).text());
    }
  }

  /** Reports whether it got there. If a tick on the way panics, it stops just before that one. */
  async seek(tick: number): Promise<boolean> {
    if (!this.loop.replaying) this.#whole = this.text ?? this.#whole;
    if (this.loop.state === "failed" && this.#whole) this.loop.replay(this.#whole);
    try {
      await this.loop.seek(tick);
      return true;
    } catch (error) {
      if (this.loop.state === "failed" && this.#whole && this.tick > 0) await this.#stopBefore(tick, error);
      return false;
    }
  }

  keepPlace(): void {
    const text = this.text;
    if (!text || this.loop.state === "stopped") return;
    const tick = this.#blockedAt ?? this.tick;
    const live = !this.loop.replaying || tick === this.ticks;
    if (!this.#store({ text, tick, live, playing: this.playing })) {
      this.#store({ note: "The run was too long for the browser to keep, so a new one has started." });
    }
  }

  startAfresh(): void {
    this.#store({});
    location.reload();
  }

  #replay(text: string): void {
    this.#whole = text;
    this.loop.replay(text);
  }

  async #stopBefore(wanted: number, panic: unknown): Promise<void> {
    const fatalTick = this.tick;
    this.#blockedAt = wanted;
    this.note = `Stopped before tick ${fatalTick}, which fails. ${panic instanceof Error ? panic.message : panic}`;
    this.#replay(this.#whole ?? "");
    await this.loop.seek(fatalTick - 1).catch(() => {}); // if every picture panics, the element says so
  }

  #store(place: Place): boolean {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(place));
      return true;
    } catch {
      return false;
    }
  }

  /** Once only, so that the browser's own reload starts afresh. */
  #takePlace(): Place | null {
    try {
      const kept = sessionStorage.getItem(this.#key);
      sessionStorage.removeItem(this.#key);
      return JSON.parse(kept ?? "null");
    } catch {
      return null;
    }
  }
}
