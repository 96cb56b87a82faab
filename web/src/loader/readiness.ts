import type { Failure } from "./failure";

/** A promise that may be ignored: its rejection is never an unhandled one. */
export class Readiness {
  #settle?: (failure?: Failure) => void;
  readonly promise = new Promise<void>((resolve, reject) => {
    this.#settle = (failure) => (failure ? reject(failure) : resolve());
  });

  constructor() {
    this.promise.catch(() => {});
  }

  settle(failure?: Failure): void {
    this.#settle?.(failure);
    this.#settle = undefined;
  }

  /** Returns one for the next picture. A pending one is kept, so that those who wait for it are not left waiting. */
  renewed(): Readiness {
    return this.#settle ? this : new Readiness();
  }
}
