// Lets a page play sound as if a player had allowed it, and puts the audio clock on the injected one.

import { type Realm, wrap } from "./realms";

/** It moves only with frames. A game that follows its music then loses nothing in a gap, as the music has stopped too. */
let audioSeconds = 0;

export function advanceAudio(seconds: number): void {
  audioSeconds += seconds;
}

export function watchMedia(realm: Realm): void {
  wrap(realm.HTMLMediaElement.prototype, "play", (call) =>
    (call() as Promise<void>).catch((error: DOMException) => {
      if (error.name !== "NotAllowedError") throw error;
    }),
  );

  const firstRead = new WeakMap<object, number>();
  const { get } = Object.getOwnPropertyDescriptor(realm.BaseAudioContext.prototype, "currentTime") ?? {};
  Object.defineProperty(realm.AudioContext.prototype, "currentTime", {
    get(this: AudioContext): number {
      if (!("frameloopClock" in realm)) return get?.call(this);
      if (!firstRead.has(this)) firstRead.set(this, audioSeconds);
      return audioSeconds - (firstRead.get(this) ?? 0);
    },
  });
}
