// Added to the page by "frameloop serve": reloads on a new build, shows a failed one, and keeps the player's place.

import type { FrameLoopElement, Handle } from "../api";
import type { Setting } from "../loader/protocol";
import { addBar } from "./bar";
import { Reporter } from "./report";
import { ServedLoop } from "./served";

const shownBuild = document.currentScript?.dataset.build;

const loops: ServedLoop[] = [];

/** Runs before a new loop has loaded. The order in which they come tells one from another after a reload. */
function adoptLoops(): void {
  for (const element of document.querySelectorAll("frame-loop")) {
    adopt(
      element,
      [...element.attributes].map(({ name, value }): Setting => [name, value]),
    );
  }
  for (const [handle, settings] of window.frameloopMounted ?? []) adopt(handle, settings);
}

function adopt(loop: FrameLoopElement | Handle, settings: Setting[]): void {
  if (loops.some((served) => served.loop === loop)) return;
  const given = settings.filter((setting): setting is [string, string] => setting[1] !== null);
  loops.push(new ServedLoop(loop, new Reporter(loops.length, Object.fromEntries(given))));
  if (loops.length === 1) addBar(loops);
}

adoptLoops();
addEventListener("frameloopmounted", adoptLoops);
new MutationObserver(adoptLoops).observe(document, { childList: true, subtree: true });

const failure = newNotice("inset: 0; padding: 1.5em; overflow: auto");
const stopped = newNotice("inset: 0 0 auto; padding: 0.3em 0.6em; pointer-events: none");

function newNotice(layout: string): HTMLElement {
  const notice = Object.assign(document.createElement("pre"), { role: "alert" });
  notice.style.cssText = `position: fixed; z-index: 2147483647; margin: 0; ${layout};
    background: #1b1014f2; color: #ffd9d9; font: 15px/1.5 ui-monospace, monospace; white-space: pre-wrap`;
  return notice;
}

// The page polls, and holds no connection open: a browser allows a server only six, for all its tabs.
const pollEveryMs = 250;
const retryEveryMs = 2000; // the browser logs each request that fails

type BuildStatus = { build: string; error: string };

async function follow(): Promise<void> {
  const status: BuildStatus | null = await fetch("/.frameloop/build.json")
    .then((response) => response.json())
    .catch(() => null);
  if (status && !status.error && status.build !== shownBuild) {
    await Promise.all(loops.map((served) => served.leave()));
    location.reload();
    return;
  }
  if (status) for (const served of loops) served.waitForBuild(status.error !== "");
  show(failure, status?.error && `The build failed. Fix it and save, and this page reloads.\n\n${status.error}`);
  show(stopped, status ? "" : 'The server has stopped. Run "frameloop serve" again, and this page goes on.');
  await wait(status ? pollEveryMs : retryEveryMs);
  void follow();
}

function show(notice: HTMLElement, text = ""): void {
  if (!text) {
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
