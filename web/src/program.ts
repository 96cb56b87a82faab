// One download and one wasm instance for each address, shared by all its loops.

import type { ProgressDetail } from "./api";
import { download } from "./download";
import { Failure, messageOf } from "./failure";
import type { NewLoop } from "./protocol";
import { run } from "./run";

/** A loop's interest in a program. It is never called before `join` returns. */
export interface Member {
  progress(detail: ProgressDetail): void;
  started(newLoop: NewLoop): void;
  /** The program could not start, or has ended. */
  failed(failure: Failure): void;
}

const programs = new Map<string, Program>();

/** Starts the program at `url` unless it has been, and returns a function that leaves it. */
export function join(url: string, member: Member): () => void {
  const program = programs.get(url) ?? new Program(url);
  programs.set(url, program);
  program.members.add(member);
  program.running.then(
    (newLoop) => program.members.has(member) && member.started(newLoop),
    (failure: Failure) => program.end(failure),
  );
  return () => program.members.delete(member);
}

class Program {
  readonly members = new Set<Member>();
  readonly running: Promise<NewLoop>;

  constructor(readonly url: string) {
    const downloaded = download(url, (detail) => {
      for (const member of this.members) member.progress(detail);
    });
    this.running = run(url, downloaded, (failure) => this.end(failure)).catch((thrown: unknown) => {
      if (thrown instanceof Failure) throw thrown;
      throw new Failure("unsupported", `This browser cannot run ${url} (${messageOf(thrown)}). Use a current one.`);
    });
  }

  /** Fails every member. The next to join gets a fresh download. */
  end(failure: Failure): void {
    if (programs.get(this.url) === this) programs.delete(this.url);
    for (const member of this.members) {
      this.members.delete(member);
      member.failed(failure);
    }
  }
}
