// Tells the server of a loop, and hears what to do. internal/tool/serve/place is the other side, and has the fields' meanings.

import type { ErrorDetail, State } from "../api";
import { recall, remember } from "./tab";

export interface Status {
  state: State;
  tick: number;
  replaying: boolean;
  held: boolean;
  errors: ErrorDetail[];
  taken: number;
  busy: boolean;
  sought: number | null;
  startOver: boolean;
  undo: boolean;
  leaving: boolean;
}

export interface Step {
  do: "replay" | "seek" | "start" | "watch" | "pause" | "hold" | "stop";
  text?: string;
  tick?: number;
}

export interface Reply {
  resend: boolean;
  steps?: Step[];
  note: string;
  canUndo: boolean;
}

const address = "/.frameloop/place";

/** Has the server hide a run's secrets, for a program that has ended. */
export async function hideSecrets(run: string): Promise<string> {
  const response = await fetch("/.frameloop/public", { method: "POST", body: run });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

export class Reporter {
  readonly #identity: { visit: string; loop: number; settings: Record<string, string> };
  /** The start of the run, which the server has. */
  #sent = "";
  #reports = 0;

  constructor(loop: number, settings: Record<string, string>) {
    this.#identity = { visit: crypto.getRandomValues(new Uint32Array(3)).join("-"), loop, settings };
  }

  /** Blocks, so that a replay is there before the loop builds a scene that would save values and send requests. */
  first(): Reply | null {
    const key = `visit-${this.#identity.loop}`;
    try {
      const request = new XMLHttpRequest();
      request.open("POST", address, false);
      request.send(JSON.stringify({ ...this.#heading(), previous: recall(key) }));
      const reply: Reply = JSON.parse(request.responseText);
      remember(key, this.#identity.visit);
      return reply;
    } catch {
      return null;
    }
  }

  /** Resolves to null if the server does not answer. */
  async send(status: Status, run: string): Promise<Reply | null> {
    const reply: Reply | null = await fetch(address, { method: "POST", body: this.#body(status, run) })
      .then((response) => response.json())
      .catch(() => null);
    // The last two lines of a run are written afresh each time.
    this.#sent =
      reply && !reply.resend ? run.slice(0, run.lastIndexOf("\n", run.lastIndexOf("\n", run.length - 2) - 1) + 1) : "";
    return reply?.resend ? this.send(status, run) : reply;
  }

  /** Arrives even if the page is closed. */
  last(status: Status, run: string): void {
    if (navigator.sendBeacon(address, this.#body(status, run))) return;
    // The run is too long for a beacon. The server ignores all of this one but that the page has gone.
    navigator.sendBeacon(address, JSON.stringify({ ...this.#heading(), leaving: true, keptBytes: -1 }));
  }

  #heading(): object {
    const page = location.href.replace(/\/index\.html(?=$|[?#])/, "/");
    return { ...this.#identity, number: ++this.#reports, address: page };
  }

  #body(status: Status, run: string): string {
    const kept = run.startsWith(this.#sent) ? this.#sent : "";
    const keptBytes = new TextEncoder().encode(kept).length;
    return JSON.stringify({
      ...this.#heading(),
      ...status,
      hidden: document.hidden,
      keptBytes,
      tail: run.slice(kept.length),
    });
  }
}
