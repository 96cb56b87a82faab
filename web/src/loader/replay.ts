// The loader's part in replays. internal/recording and internal/stage do the work.

import { nextTask } from "./download";
import { Failure } from "./failure";
import type { Loop } from "./protocol";

/** Works in slices, each a task of its own. Frames would not do: a hidden tab has none. */
export async function seek(loop: Loop, tick: number, isCurrent: () => boolean): Promise<void> {
  if (!loop.seek(tick)) {
    throw new Failure("bad-recording", "There is nothing to seek in. Set record before the run, or call replay first.");
  }
  // While it waits for files, there is no work to hurry for.
  do await (loop.state() === "loading" ? new Promise((resolve) => setTimeout(resolve, 5)) : nextTask());
  while (isCurrent() && !loop.seekOn());
}

/** Has the browser save a recording as a file. Nothing leaves the computer. */
export function saveRecording(text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: "frameloop-run.txt" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // the browser may ask where to save it first
}
