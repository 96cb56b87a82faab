// Finds and starts the page's first Frameloop.

import type { ErrorDetail, HandleMembers, Members, Options } from "../../../../../web/src/api";
import { findAll, type Realm, wrap } from "./realms";

let firstHandle: HandleMembers | undefined;

/** A mounted handle can be found only by its events. Its errors, which it just warns of, count as the page's. */
export function watchHandles(realm: Realm): void {
  wrap(realm.EventTarget.prototype, "dispatchEvent", (call, target, [event]) => {
    const isHandle = target && !(target instanceof realm.Node) && "configure" in target && "stats" in target;
    if (isHandle && event instanceof realm.CustomEvent) {
      firstHandle ??= target as unknown as HandleMembers;
      if (event.type === "error") console.error(`frameloop: ${(event.detail as ErrorDetail).message}`);
    }
    return call();
  });
}

export function firstLoop(): Members | undefined {
  return (findAll("frame-loop:defined")[0] as unknown as Members | undefined) ?? firstHandle;
}

export function configureLoop(options: Options): void {
  const loop = firstLoop();
  if (loop === firstHandle) firstHandle?.configure(options);
  else if (loop) Object.assign(loop, options);
}

/**
 * Starts the loop if it has loaded, and returns its state.
 * With no loop, that is "expected" if the loader is there, or else "none".
 */
export function startLoop(): string {
  const loop = firstLoop();
  if (!loop) return customElements.get("frame-loop") ? "expected" : "none";
  if (loop.state === "stopped") loop.start();
  if (loop.reason === "offscreen") loop.canvas.scrollIntoView({ block: "center", behavior: "instant" });
  if (loop.state === "loading") loop.canvas.scrollIntoView({ block: "nearest", behavior: "instant" }); // it may be lazy
  if (loop.state === "running") configureLoop({ overlay: false }); // its graph moves per frame by design
  return loop.state;
}
