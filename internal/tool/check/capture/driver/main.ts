// The page's half of package capture: it gives frames, takes pictures and reads the probe, and judges nothing.
// It runs before the injected clock and the page's own scripts, and leaves one property: frameloopCheck.

import type { Members } from "../../../../../web/src/api";
import type { Clock } from "../../../chrome/clock";
import { advanceAnimations } from "./animations";
import { namedKeys, startButton, watchInput } from "./input";
import { loaded, realNow, watchLoading } from "./loading";
import { configureLoop, firstLoop, startLoop, watchHandles } from "./loop";
import { advanceAudio, watchMedia } from "./media";
import { anyUnreadable, hideDigits, keepReadable, takePicture } from "./picture";
import { reseed, seedRandom } from "./random";
import { boxOf, findAll, type Realm, watchRoots } from "./realms";

declare const frameloopClock: Clock;

/** A call that gives frames returns after about this long, so that Go can tell a slow page from one that hangs. */
const callLimitMs = 500;
const realFrame = requestAnimationFrame.bind(window);
const realIdle = requestIdleCallback.bind(window);

/** What was seen after a frame. */
interface Sample {
  value: number;
  /** The frame requests and intervals that were waiting. */
  chains: number;
  picture?: string;
}

/** Whether a navigation now is the page's own idea, and no answer to a step. */
let playing = false;
let triedToReload = false;
/** Whether Go has waited for this document to load, and it has not begun to leave since. */
let accepted = false;
const notAccepted = "target navigated"; // Chrome's words, if that happens during a call
const stampsMs: number[] = [];

/** Refuses a reload, as at game over. Another address ends the trial at once, however long it takes to load. */
function watchNavigation(realm: Realm): void {
  realm.navigation.addEventListener("navigate", (event) => {
    if (!playing || event.destination.sameDocument || event.downloadRequest !== null) return;
    if (event.destination.url === realm.location.href) {
      event.preventDefault();
      triedToReload = true;
    } else if (realm === top) accepted = false;
  });
}

async function frame(hz: number): Promise<void> {
  if (!("frameloopClock" in window)) return void (await new Promise(realFrame));
  await loaded();
  await advanceAnimations(1000 / hz);
  advanceAudio(1 / hz);
  playing = true;
  await frameloopClock.frame(1000 / hz);
  playing = false;
}

/** The canvas or iframe that the game is most likely in. */
function gameElement(): HTMLElement | undefined {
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
  startLoop,
  reseed,
  hideDigits,
  triedToReload: (): boolean => triedToReload,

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
    for (const watch of [watchRoots, watchHandles, watchLoading, watchMedia, watchInput]) watch(realm);
    for (const change of [seedRandom, keepReadable, watchNavigation]) change(realm);
  },

  /** Resolves once the page has nothing to do but wait for time to pass, with whether its document has loaded. */
  async idle(): Promise<boolean> {
    await loaded();
    await new Promise((resolve) => realIdle(resolve, { timeout: 100 }));
    return document.readyState === "complete";
  },

  /** Lets this document be measured, and scrolls to its game. Observers are called after the browser's next frame. */
  async accept(): Promise<void> {
    accepted = true;
    const game = gameElement();
    if (!game) return;
    const { top } = boxOf(game);
    game.scrollIntoView({ block: "nearest", behavior: "instant" });
    if (boxOf(game).top !== top) for (let i = 0; i < 2; i++) await new Promise(realFrame);
  },

  /** Focuses the game, unless the page has focused something. */
  focus(): void {
    if (document.activeElement !== document.body) return;
    const game = gameElement();
    ((game as HTMLIFrameElement | undefined)?.contentWindow ?? game?.ownerDocument.defaultView)?.focus();
    game?.focus({ preventScroll: true });
  },

  /** Returns the middle of the first element that matches and is shown, or null. With no selector, that is the game. */
  clickPoint(selector: string): [number, number] | null {
    const target = selector
      ? findAll(selector).find((e) => e.checkVisibility({ visibilityProperty: true }))
      : gameElement();
    if (target) return middleOf(target);
    return selector ? null : [innerWidth / 2, innerHeight / 2];
  },

  /** Returns the middle of the button that starts the game, or null. */
  buttonPoint(): [number, number] | null {
    const button = driver.loop ? undefined : startButton();
    return button ? middleOf(button) : null;
  },

  /** Returns a Sight, as start.go has it. */
  sight(): object {
    const game = gameElement();
    const { left, top, right, bottom } = game ? boxOf(game) : new DOMRect();
    const point = (x: number, y: number): object => ({ x: Math.round(x), y: Math.round(y) });
    return {
      window: point(innerWidth, innerHeight),
      game: { min: point(left, top), max: point(right, bottom) },
      unreadable: anyUnreadable(),
      keys: namedKeys(),
      button: driver.buttonPoint() !== null,
    };
  },

  /** Gives frames until a script's result has settled, as it may wait for one or for a timer. It may also never settle. */
  async awaitScript(result: unknown, hz: number, mostFrames: number): Promise<void> {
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
  async giveFrames(hz: number, frames: number): Promise<number> {
    let given = 0;
    for (const began = realNow(); given < frames && realNow() - began < callLimitMs; given++) await frame(hz);
    return given;
  },

  sample(withPicture: boolean): Sample {
    if (!accepted) throw new Error(notAccepted);
    const value = driver.probe();
    if (typeof value !== "number" || !Number.isFinite(value)) {
      throw `is ${typeof value === "string" ? JSON.stringify(value) : String(value)}, which is no number`;
    }
    const chains = frameloopClock.pending + frameloopClock.intervals;
    return { value, chains, picture: withPicture ? takePicture() : undefined };
  },

  /** Gives a frame for each item that there is time for, and takes a sample after it. */
  async sampleFrames(hz: number, withPictures: boolean[]): Promise<Sample[]> {
    const samples: Sample[] = [];
    for (const began = realNow(); samples.length < withPictures.length && realNow() - began < callLimitMs; ) {
      await frame(hz);
      samples.push(driver.sample(withPictures[samples.length]));
    }
    return samples;
  },

  observe(): void {
    playing = true;
    realFrame((stampMs) => {
      stampsMs.push(stampMs);
      driver.observe();
    });
  },

  /** Returns the timestamps of Chrome's own frames, since `observe` or the last call. */
  takeStampsMs(): number[] {
    if (!accepted) throw new Error(notAccepted);
    return stampsMs.splice(0);
  },
};

// An iframe can keep its window from one document to the next. frameElement is null across origins.
if (!Object.hasOwn(window, "frameloopCheck")) {
  const shared: typeof driver | undefined = frameElement ? Reflect.get(parent, "frameloopCheck") : undefined;
  (shared ?? driver).watch(window);
}
