// The same "random" numbers on every load, so that two loads can be compared.

import { type Realm, wrap } from "./realms";

let state = 1;

export function reseed(seed: number): void {
  state = seed;
}

function random(): number {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}

export function seedRandom(realm: Realm): void {
  realm.Math.random = random;
  wrap(realm.Crypto.prototype, "getRandomValues", (call) => {
    const array = call() as ArrayBufferView;
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let i = 0; i < bytes.length; i++) bytes[i] = 256 * random();
    return array;
  });
}
