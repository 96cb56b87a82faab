// The page's half of frameloop check: it gives frames, takes pictures and reads the probe, and judges nothing.
// It runs before the injected clock and the page's own scripts, and leaves one property: frameloopCheck.

import type { Members } from "../../../../web/src/api";
import type { Clock } from "../../chrome/clock";
import { advanceAnimations } from "./animations";
import { reseed, seedChance } from "./random";
import { loaded, realNow, watchLoading } from "./loading";
import { configureLoop, firstLoop, wakeLoop, watchHandles } from "./loop";
import { anyUnreadable, hideDigits, keepReadable, takePicture } from "./picture";
import { boxOf, findAll, type Realm, watchRoots } from "./realms";

declare const frameloopClock: Clock;

/** A call that gives frames returns after about this long, so that Go can tell a slow page from one that hangs. */
const turnMs = 500;
const realFrame = requestAnimationFrame.bind(window);
const realIdle = requestIdleCallback.bind(window);

/** What was seen after a frame. */
interface Sight {
  value: number;
  /** The frame requests and intervals that were waiting. */
  chains: number;
  picture?: string;
}

async function frame(hz: number): Promise<void> {
  if (!("frameloopClock" in window)) return void (await new Promise(realFrame));
  await loaded();
  await advanceAnimations(1000 / hz);
  await frameloopClock.frame(1000 / hz);
}

/** The canvas or iframe that the game is most likely in. */
function stage(): HTMLElement | undefined {
  const area = (element: Element): number => element.clientWidth * element.clientHeight;
  const largest = (selector: string): HTMLElement | undefined => findAll(selector).sort((a, b) => area(b) - area(a))[0];
  return firstLoop()?.canvas ?? largest("canvas") ?? largest("iframe");
}

function middleOf(element: Element): [number, number] {
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const { left, right, top, bottom } = boxOf(element);
  return [
    (Math.max(left, 0) + Math.min(right, innerWidth)) / 2,
    (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2,
  ];
}

const driver = {
  probe: (): unknown => 0,
  wakeLoop,
  reseed,
  hideDigits,
  anyUnreadable,

  get loop(): Members | undefined {
    return firstLoop();
  },

  restartLoop(): void {
    configureLoop({ seed: 1 });
    driver.loop?.stop();
    driver.loop?.start();
  },

  /** Prepares the top window or an iframe's. */
  watch(realm: Realm): void {
    Object.defineProperty(realm, "frameloopCheck", { value: driver });
    Object.assign(realm, { alert: () => {}, confirm: () => true, prompt: () => "" }); // a dialog would wait for ever
    for (const prepare of [watchRoots, watchHandles, watchLoading, seedChance, keepReadable]) prepare(realm);
  },

  /** Resolves once the page has nothing to do but wait for time to pass, with whether its document is whole. */
  async idle(): Promise<boolean> {
    await loaded();
    await new Promise((resolve) => realIdle(resolve, { timeout: 100 }));
    return document.readyState === "complete";
  },

  /** Scrolls to the game. Observers hear of that after the browser's next frame. */
  async show(): Promise<void> {
    const game = stage();
    if (!game) return;
    const { top } = boxOf(game);
    game.scrollIntoView({ block: "nearest", behavior: "instant" });
    if (boxOf(game).top !== top) for (let i = 0; i < 2; i++) await new Promise(realFrame);
  },

  /** Gives the game the keys, unless the page has given them to something. */
  focus(): void {
    if (document.activeElement !== document.body) return;
    const game = stage();
    ((game as HTMLIFrameElement | undefined)?.contentWindow ?? game?.ownerDocument.defaultView)?.focus();
    game?.focus({ preventScroll: true });
  },

  /** Returns the middle of the first element that matches and is shown, or null. With no selector, that is the game. */
  aim(selector: string): [number, number] | null {
    const target = selector ? findAll(selector).find((e) => e.checkVisibility({ visibilityProperty: true })) : stage();
    if (target) return middleOf(target);
    return selector ? null : [innerWidth / 2, innerHeight / 2];
  },

  /** Returns the game's box as shares of the window: left, top, right and bottom. */
  stageBox(): number[] {
    const game = stage();
    const { left, top, right, bottom } = game ? boxOf(game) : new DOMRect();
    return [left / innerWidth, top / innerHeight, right / innerWidth, bottom / innerHeight];
  },

  /** Gives frames until a script's result has settled, as it may wait for one or for a timer. It may also never settle. */
  async finish(result: unknown, hz: number, mostFrames: number): Promise<void> {
    let settled = false;
    const outcome = Promise.resolve(result).finally(() => {
      settled = true;
    });
    outcome.catch(() => {}); // it is thrown below
    await driver.idle();
    for (let i = 0; i < mostFrames && !settled; i++) await frame(hz);
    if (settled) await outcome;
    else outcome.catch(reportError); // it may be the game's own loop
  },

  /** Gives frames, and returns how many there was time for. */
  async pass(hz: number, frames: number): Promise<number> {
    let given = 0;
    for (const began = realNow(); given < frames && realNow() - began < turnMs; given++) await frame(hz);
    return given;
  },

  look(withPicture: boolean): Sight {
    const value = driver.probe();
    if (typeof value !== "number" || !Number.isFinite(value)) {
      throw `is ${typeof value === "string" ? JSON.stringify(value) : String(value)}, which is no number`;
    }
    const chains = frameloopClock.pending + frameloopClock.intervals;
    return { value, chains, picture: withPicture ? takePicture() : undefined };
  },

  /** Gives a frame for each item that there is time for, and looks after it. */
  async play(hz: number, withPictures: boolean[]): Promise<Sight[]> {
    const sights: Sight[] = [];
    for (const began = realNow(); sights.length < withPictures.length && realNow() - began < turnMs; ) {
      await frame(hz);
      sights.push(driver.look(withPictures[sights.length]));
    }
    return sights;
  },

  /** The timestamps of Chrome's own frames, since `observe`. */
  stampsMs: [] as number[],

  observe(): void {
    realFrame((stampMs) => {
      driver.stampsMs.push(stampMs);
      driver.observe();
    });
  },
};

// An iframe can keep its window from one document to the next. frameElement is null across origins.
if (!Object.hasOwn(window, "frameloopCheck")) {
  const shared: typeof driver | undefined = frameElement ? Reflect.get(parent, "frameloopCheck") : undefined;
  (shared ?? driver).watch(window);
}
