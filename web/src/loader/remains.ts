// Reads what a program that has crashed left in its memory. It can no longer be asked.

/** Returns the tick at which a loop ended, and its recording if it had one. See Vitals in internal/stage. */
export function readVitals(memory: ArrayBuffer, address: number): [tick: number, recording: string | null] {
  const [tick, , text, , length, , , , ticks, , version] = new Uint32Array(memory, address, 12);
  return [tick, text ? `frameloop recording ${version}${decode(memory, text, text + length)}\n${ticks} end\n` : null];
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
