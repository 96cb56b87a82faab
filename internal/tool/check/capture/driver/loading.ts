// Holds frames back while the page loads something. Loading then takes none of its time, however busy the machine is.

import { type Realm, wrap } from "./realms";

/** What takes longer than this may never end, like a long poll. Nothing is waited for after that. */
const waitLimitMs = 3000;

// These are the browser's own: the clock is injected after this script.
const realTimeout = setTimeout.bind(window);
export const realNow = performance.now.bind(performance);

let pending = 0;
let keepWaiting = true;

function track(promise: Promise<unknown>): Promise<unknown> {
  pending++;
  return promise.finally(() => pending--);
}

function trackUntil(target: EventTarget, types: string[], limitMs = waitLimitMs): void {
  track(
    new Promise((resolve) => {
      for (const type of types) target.addEventListener(type, resolve, { once: true });
      realTimeout(resolve, limitMs);
    }),
  );
}

/** Resolves once nothing is loading. */
export async function loaded(): Promise<void> {
  for (const began = realNow(); pending > 0 && keepWaiting; keepWaiting = realNow() - began < waitLimitMs) {
    await new Promise((resolve) => realTimeout(resolve, 2));
  }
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
    return call();
  });
  const src = Object.getOwnPropertyDescriptor(realm.HTMLImageElement.prototype, "src") ?? {};
  wrap(src, "set", (call, self) => {
    call();
    const image = self as HTMLImageElement;
    if (image.loading !== "lazy" && !image.complete) trackUntil(image, ["load", "error"]);
  });
  Object.defineProperty(realm.HTMLImageElement.prototype, "src", src);

  // Engines decode images in a worker. One that is not for loading may never answer, so only the first request waits.
  const asked = new WeakSet<Worker>();
  wrap(realm.Worker.prototype, "postMessage", (call, worker) => {
    if (!asked.has(worker)) trackUntil(worker, ["message", "error"], 500);
    asked.add(worker);
    return call();
  });
}
