// Reads what a program that has crashed left in its memory. It can no longer be asked.

/** A recording as anyone may have it, and with its secrets. */
export type Recordings = [forAnyone: string, withSecrets: string];

/** Given to `recording`, it asks for the secrets too. Only "frameloop serve" does, to keep the author's place. */
export const withSecrets = Symbol.for("frameloop.withSecrets");

/** Returns the tick at which a loop ended, and its recording if it had one. See Vitals in internal/stage. */
export function readVitals(memory: ArrayBuffer, address: number): [tick: number, recordings: Recordings | null] {
  // Each number or address takes two words, and a slice is an address, a length and a capacity.
  const wordAt = (base: number, field: number): number => new Uint32Array(memory, base + 8 * field, 1)[0];
  const progress = wordAt(address, 1);
  const slice = (field: number): string =>
    decode(memory, wordAt(progress, field), wordAt(progress, field) + wordAt(progress, field + 1));
  const [forAnyone, whole, lastLines] = [0, 9, 18]; // the fields of Progress in internal/recording
  const text = (field: number): string => [field, field + 3, field + 6, lastLines].map(slice).join("");
  const unreadBodies = /\t.*/g; // see unreadMark in internal/recording
  return [wordAt(address, 0), progress ? [text(forAnyone).replace(unreadBodies, ""), text(whole)] : null];
}

/**
 * Names the first function that is twice in a stack, which tells only its index.
 * Even a stripped program has a table of names: see internal/tool/wasmopt/functable.go.
 */
export function recursingFunction(memory: ArrayBuffer, imports: number, stack = ""): string | undefined {
  const index = stack.match(/(wasm-function\[(\d+)\]).*\1/s)?.[2];
  const words = new Uint32Array(memory);
  const table = index ? words.findIndex((word, i) => word === 0xfffffff1 && words[i + 1] === 0x08010000) : -1;
  if (table < 0) return undefined;
  const functions = table + words[table + 16] / 4;
  const record = functions + words[functions + 2 * (Number(index) - imports) + 1] / 4;
  const name = 4 * table + words[table + 8] + words[record + 1];
  return decode(memory, name, new Uint8Array(memory).indexOf(0, name));
}

function decode(memory: ArrayBuffer, from: number, to: number): string {
  return new TextDecoder().decode(memory.slice(from, to));
}
