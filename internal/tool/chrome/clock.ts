// Replaces a page's frames, clocks and timers with ones that move only when told to.
// It runs before the page's own scripts, and leaves one property: frameloopClock.
// An iframe of the same origin shares its parent's.

type Timer = { due: number; every?: number; depth: number; run(): void };
type Realm = Window & typeof globalThis;

/** Browsers hold a timer to this once timers are nested five deep. */
const nestedMinimumMs = 4;
/** Code that waits for the clock in a busy loop sees it creep after this many reads. */
const readsBeforeCreep = 1000;
const creepMs = 0.01;

let now = 0;
let epochMs = Date.now();
let reads = 0;
let creep = 0;
let lastId = 0;
let timerDepth = 0;
const frames = new Map<number, FrameRequestCallback>();
const timers = new Map<number, Timer>();

function read(): number {
  if (++reads > readsBeforeCreep) creep += creepMs;
  return now + creep;
}

function moveTo(time: number): void {
  if (time <= now) return;
  creep = Math.max(0, now + creep - time);
  now = time;
  reads = 0;
}

function guarded(run: () => void): void {
  try {
    run();
  } catch (error) {
    reportError(error);
  }
}

const channel = new MessageChannel();
const waiting: (() => void)[] = [];
channel.port1.onmessage = () => waiting.shift()?.();

/** Ends the task, so that the page's promises run, as they do between a browser's callbacks. */
function endTask(): Promise<void> {
  channel.port2.postMessage(null);
  return new Promise((resolve) => waiting.push(resolve));
}

function delayAt(depth: number, delayMs: number): number {
  return depth > 5 ? Math.max(delayMs, nestedMinimumMs) : delayMs;
}

/** Makes a callback that ends with its document, as when an iframe is removed. */
function within<A extends unknown[]>(realm: Realm, run: (...args: A) => void): (...args: A) => void {
  const { document } = realm;
  return (...args) => void (document.defaultView && run(...args));
}

type TimerSetter = (handler: TimerHandler, delay?: number, ...args: unknown[]) => number;

function timerSetter(realm: Realm, repeats: boolean): TimerSetter {
  return (handler, delay, ...args) => {
    const delayMs = Math.max(0, Math.trunc(Number(delay)) || 0);
    const depth = timerDepth + 1;
    const run = within(realm, () =>
      (typeof handler === "function" ? handler : realm.Function(handler)).apply(realm, args),
    );
    timers.set(++lastId, { due: now + delayAt(depth, delayMs), every: repeats ? delayMs : undefined, depth, run });
    return lastId;
  };
}

async function runTimers(until: number): Promise<void> {
  for (;;) {
    let next: [number, Timer] | undefined;
    for (const entry of timers) {
      if (entry[1].due <= until && (!next || entry[1].due < next[1].due)) next = entry;
    }
    if (!next) break;
    const [id, timer] = next;
    moveTo(timer.due);
    timerDepth = timer.depth;
    if (timer.every === undefined) timers.delete(id);
    else timer.due = now + delayAt(++timer.depth, timer.every); // an interval does not make up for what it missed
    guarded(timer.run);
    await endTask();
    timerDepth = 0;
  }
  moveTo(until);
}

/** Yields the callbacks that were waiting as a frame began, unless one before them cancels them. */
function* dueFrames(): Generator<() => void> {
  for (const [id, callback] of [...frames]) {
    if (frames.delete(id)) yield () => guarded(() => callback(now));
  }
}

const clock = {
  /** The frame requests that are waiting. */
  get pending(): number {
    return frames.size;
  },
  /** The intervals and timeouts that are waiting. */
  get timers(): number {
    return timers.size;
  },

  /** The intervals among them. */
  get intervals(): number {
    return [...timers.values()].filter(({ every }) => every !== undefined).length;
  },

  /** Lets time pass with timers running, and no frame. */
  wait: (ms: number): Promise<void> => runTimers(now + ms),

  /** Lets `gapMs` pass with timers running, then gives a frame. */
  async frame(gapMs: number): Promise<void> {
    await runTimers(now + gapMs);
    for (const run of dueFrames()) {
      run();
      await endTask();
    }
  },

  /** Gives frames at a refresh rate for some seconds. */
  async run(hz: number, seconds: number): Promise<void> {
    for (let i = Math.round(hz * seconds); i > 0; i--) await clock.frame(1000 / hz);
  },

  /** Gives a frame at once, at any timestamp, with no timers. */
  frameAt(timestampMs: number): void {
    now = timestampMs;
    reads = creep = 0;
    for (const run of dueFrames()) run();
  },

  /** Lets time pass with nothing running, as when the machine sleeps. */
  freeze(ms: number): void {
    moveTo(now + ms);
  },

  /** Sets what Date.now gives at this moment. */
  setDate(ms: number): void {
    epochMs = ms - now;
  },

  /** Puts a window on this clock. */
  drive(realm: Realm): void {
    const dateNow = (): number => Math.floor(epochMs + read());
    const clearTimer = (id?: number): void => void timers.delete(Number(id));
    Object.assign(realm, {
      requestAnimationFrame(callback: FrameRequestCallback): number {
        frames.set(++lastId, within(realm, callback));
        return lastId;
      },
      cancelAnimationFrame: (id: number): void => void frames.delete(id),
      setTimeout: timerSetter(realm, false),
      setInterval: timerSetter(realm, true),
      clearTimeout: clearTimer,
      clearInterval: clearTimer,
      Date: new Proxy(Object.assign(realm.Date, { now: dateNow }), {
        construct: (real, args, target) => Reflect.construct(real, args.length > 0 ? args : [dateNow()], target),
        apply: (real) => new real(dateNow()).toString(),
      }),
    });
    realm.Performance.prototype.now = read;
    Object.defineProperty(realm.DocumentTimeline.prototype, "currentTime", { get: () => now });
    Object.defineProperty(realm.Event.prototype, "timeStamp", { get: () => now });
    Object.defineProperty(realm, "frameloopClock", { value: clock });
  },
};

export type Clock = typeof clock;

// An iframe can keep its window from one document to the next. frameElement is null across origins.
if (!Object.hasOwn(window, "frameloopClock")) {
  const shared: Clock | undefined = frameElement ? Reflect.get(parent, "frameloopClock") : undefined;
  (shared ?? clock).drive(window);
}
