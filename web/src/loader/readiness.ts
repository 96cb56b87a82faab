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

  /** Whoever waits on a pending one hears of the next picture. */
  renewed(): Readiness {
    return this.#settle ? this : new Readiness();
  }
}
