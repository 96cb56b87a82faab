// One download and one wasm instance for each address, shared by all its loops.

import type { ProgressDetail } from "../api";
import { download, mayBeCached, nextTask } from "./download";
import { Failure, messageOf, shorten } from "./failure";
import { launch } from "./launch";
import type { NewLoop } from "./protocol";

/** A loop that uses a program. It is never called before `join` returns. */
export interface Client {
  progress(detail: ProgressDetail): void;
  started(newLoop: NewLoop): void;
  /** The program could not start, or has ended and left this memory. */
  failed(failure: Failure, memory?: ArrayBuffer): void;
}

/** This many programs with no loop are kept, so that a page can go back to one at once. */
const maxUnused = 2;

/** By address, with the one that was left last at the end. */
const programs = new Map<string, Program>();

/** Starts the program at `url` unless it has been, and returns a function that leaves it. */
export function join(url: string, client: Client): () => void {
  const program = programs.get(url) ?? new Program(url);
  programs.set(url, program);
  program.clients.add(client);
  program.running.then(
    (newLoop) => program.clients.has(client) && client.started(newLoop),
    (failure: Failure) => program.end(failure),
  );
  return () => program.leave(client);
}

/** Begins a download, which ends again unless a client joins before the next task. */
export function preload(url: string): void {
  const leave = join(url, { progress() {}, started() {}, failed() {} });
  leave();
}

/** Ends the downloads that nobody waits for, and all but the latest unused programs. */
function dropUnused(): void {
  const unused = [...programs.values()].filter(({ clients }) => clients.size === 0);
  const kept = unused.filter(({ started }) => started).slice(-maxUnused);
  for (const program of unused) {
    if (!kept.includes(program)) program.drop();
  }
}

/** Vite's dev server can move the npm package's script away from its wasm, further than module.ts can follow. */
function withViteAdvice(url: string, failure: Failure): Failure {
  if (/^not-(found|wasm)/.test(failure.code) && /\/(deps|node_modules\/frameloop)\/main\.wasm$/.test(url)) {
    failure.message += ' Under Vite, add optimizeDeps: { exclude: ["frameloop"] } to its config.';
  }
  return failure;
}

class Program {
  readonly clients = new Set<Client>();
  readonly running: Promise<NewLoop>;
  readonly #wanted = new AbortController();
  started = false;

  constructor(readonly url: string) {
    this.running = this.#start("default");
  }

  async #start(cache: RequestCache): Promise<NewLoop> {
    const { signal } = this.#wanted;
    const chunks = download(this.url, cache, signal, (detail) => {
      for (const client of this.clients) client.progress(detail);
    });
    try {
      const newLoop = await launch(this.url, chunks, signal, (...ending) => this.end(...ending));
      this.started = true;
      return newLoop;
    } catch (thrown) {
      if (cache === "default" && !signal.aborted && mayBeCached(this.url, thrown)) return this.#start("reload");
      if (thrown instanceof Failure) throw withViteAdvice(this.url, thrown);
      throw new Failure(
        "unsupported",
        `This browser cannot run ${shorten(this.url)} (${messageOf(thrown)}). Use an up-to-date browser.`,
      );
    }
  }

  leave(client: Client): void {
    this.clients.delete(client);
    if (programs.get(this.url) !== this) return;
    programs.delete(this.url);
    programs.set(this.url, this);
    // Later, as Go may be running now, and a loop that is mounted again at once should keep its download.
    nextTask().then(dropUnused);
  }

  /** Stops the download or the program. The next to join gets a fresh one. */
  drop(): void {
    if (programs.get(this.url) === this) programs.delete(this.url);
    this.#wanted.abort("dropped"); // the default reason is an error, whose stack could hold the instance
  }

  /** Drops the program and fails every client. */
  end(failure: Failure, memory?: ArrayBuffer): void {
    this.drop();
    for (const client of this.clients) {
      this.clients.delete(client);
      client.failed(failure, memory);
    }
  }
}
