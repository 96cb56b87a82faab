// Added to the page by "frameloop serve": reloads on a new build, shows a failed one, and keeps the player's place.

import { addBar } from "./bar";
import { Run } from "./run";

const { build: shownBuild, replay } = document.currentScript?.dataset ?? {};

const runs: Run[] = [];

/** Runs before a new loop has loaded. The order in which they come tells one from another after a reload. */
function adoptLoops(): void {
  for (const loop of [...document.querySelectorAll("frame-loop"), ...(window.frameloopMounted ?? [])]) {
    if (runs.some((run) => run.loop === loop)) continue;
    const run = new Run(loop, `frameloop-place-${runs.length}`);
    const isFirst = runs.push(run) === 1;
    if (isFirst) addBar(run);
    void run.begin(isFirst && replay === "true" ? "/.frameloop/run.txt" : null);
  }
}

adoptLoops();
addEventListener("frameloopmounted", adoptLoops);
new MutationObserver(adoptLoops).observe(document, { childList: true, subtree: true });

const notice = Object.assign(document.createElement("pre"), { role: "alert" });
notice.style.cssText = `position: fixed; inset: 0; z-index: 2147483647; margin: 0; padding: 1.5em; overflow: auto;
  background: #1b1014f2; color: #ffd9d9; font: 15px/1.5 ui-monospace, monospace; white-space: pre-wrap`;

// The page polls, and holds no connection open: a browser allows a server only six, for all its tabs.
const pollEveryMs = 250;
const retryEveryMs = 2000; // the browser logs each request that fails

type BuildStatus = { build: string; error: string };

async function follow(): Promise<void> {
  const status: BuildStatus | null = await fetch("/.frameloop/build.json")
    .then((response) => response.json())
    .catch(() => null);
  if (status && !status.error && status.build !== shownBuild) {
    for (const run of runs) run.keepPlace();
    location.reload();
    return;
  }
  if (status) {
    show(status.error);
  }
  await wait(status ? pollEveryMs : retryEveryMs);
  void follow();
}

function show(error: string): void {
  const text = `The build failed. Fix it and save, and this page reloads.\n\n${error}`;
  if (!error) {
    notice.remove();
  } else if (!notice.isConnected || notice.textContent !== text) {
    notice.textContent = text;
    document.body.append(notice);
  }
}

/** Ends early when the tab is shown, as a hidden tab's timers may be a minute late. */
function wait(ms: number): Promise<void> {
  return new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, ms);
  });
}

let wake = (): void => {};
document.addEventListener("visibilitychange", () => wake());
void follow();
