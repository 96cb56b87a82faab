// Holds frames back while the page loads something. Loading then takes none of its time, however busy the machine is.

import { firstLoop } from "./loop";
import { type Realm, wrap } from "./realms";

/** What takes longer than this may never end, like a long poll. Nothing is waited for after that. */
const waitLimitMs = 3000;
/** A Frameloop may load a whole level. It gets this long while data keeps coming. */
const levelLimitMs = 25_000;

// These are the browser's own: the clock is injected after this script.
const realTimeout = setTimeout.bind(window);
export const realNow = performance.now.bind(performance);

let pending = 0;
let keepWaiting = true;
let progressMs = 0;

function track(promise: Promise<unknown>): Promise<unknown> {
  pending++;
  return promise.finally(() => {
    pending--;
    progressMs = realNow();
  });
}

function trackUntil(target: EventTarget, types: string[], limitMs = levelLimitMs): void {
  track(
    new Promise((resolve) => {
      for (const type of types) target.addEventListener(type, resolve, { once: true });
      realTimeout(resolve, limitMs);
    }),
  );
}

/** Resolves once nothing is loading. */
export async function loaded(): Promise<void> {
  for (const began = realNow(); pending > 0 && keepWaiting; ) {
    await new Promise((resolve) => realTimeout(resolve, 2));
    const since = firstLoop() ? Math.max(began, progressMs) : began;
    keepWaiting = realNow() - since < waitLimitMs && realNow() - began < levelLimitMs;
  }
}

/** Calls `after` whenever an element may have been given a file. */
function watchSource<T extends Element>(prototype: T, after: (element: T) => void): void {
  const around = (call: () => unknown, element: unknown): unknown => {
    const result = call();
    after(element as T);
    return result;
  };
  const property = Object.getOwnPropertyDescriptor(prototype, "src") ?? {};
  wrap(property, "set", around);
  Object.defineProperty(prototype, "src", property);
  for (const name of ["setAttribute", "append", "appendChild", "load"]) wrap(prototype, name as keyof T, around);
}

function trackMedia(media: HTMLMediaElement): void {
  const hasSource = media.getAttribute("src") || media.firstElementChild;
  if (!hasSource || media.preload === "none" || media.readyState === media.HAVE_ENOUGH_DATA || media.error) return;
  // Unless told to load it all, a browser may stop at the first part of a long file, and then sends neither event.
  trackUntil(media, ["canplaythrough", "error"], media.preload === "auto" ? waitLimitMs : 1000);
}

export function watchLoading(realm: Realm): void {
  const trackCalls = <T>(owner: T, ...names: (keyof T)[]): void => {
    for (const name of names) wrap(owner, name, (call) => track(call() as Promise<unknown>));
  };
  trackCalls(realm, "fetch", "createImageBitmap");
  trackCalls(realm.Response.prototype, "arrayBuffer", "blob", "json", "text");
  trackCalls(realm.Blob.prototype, "arrayBuffer", "text");
  trackCalls(realm.WebAssembly, "compile", "compileStreaming", "instantiate", "instantiateStreaming");
  trackCalls(realm.HTMLImageElement.prototype, "decode");
  trackCalls(realm.BaseAudioContext.prototype, "decodeAudioData");
  trackCalls(realm.FontFace.prototype, "load");
  trackCalls(Object.getPrototypeOf(realm.document.fonts), "load");

  wrap(realm.XMLHttpRequest.prototype, "send", (call, request) => {
    trackUntil(request, ["loadend"]);
    request.addEventListener("progress", () => {
      progressMs = realNow();
    });
    return call();
  });
  watchSource(realm.HTMLImageElement.prototype, (image) => {
    if (image.loading !== "lazy" && !image.complete) trackUntil(image, ["load", "error"]);
  });

  watchSource(realm.HTMLMediaElement.prototype, trackMedia);
  realm.Audio = new Proxy(realm.Audio, {
    construct(real, args, target): HTMLAudioElement {
      const audio: HTMLAudioElement = Reflect.construct(real, args, target);
      trackMedia(audio);
      return audio;
    },
  });
  realm.addEventListener("loadstart", ({ target }) => trackMedia(target as HTMLMediaElement), true);

  // Engines decode images in a worker. One that is not for loading may never answer, so only the first request waits.
  const asked = new WeakSet<Worker>();
  wrap(realm.Worker.prototype, "postMessage", (call, worker) => {
    if (!asked.has(worker)) trackUntil(worker, ["message", "error"], 500);
    asked.add(worker);
    return call();
  });
}
