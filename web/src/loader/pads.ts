// Copies the gamepads into a program's memory. Read from Go, one pad would be twenty objects with finalizers in each frame.

import type { PadCopier } from "./protocol";

/** A pad's index, a bit for each of its buttons, and four axes: input.Listed in Go. */
const wordsPerPad = 6;

export function padCopier(memory: () => WebAssembly.Memory): PadCopier {
  return (owner, address, most) => {
    // Nothing says which button is which on any other pad, and some of its axes rest at -1.
    const pads = [...owner.navigator.getGamepads()]
      .filter((pad): pad is Gamepad => pad?.mapping === "standard" && pad.connected)
      .slice(0, most);
    const words = new Float64Array(memory().buffer, address, most * wordsPerPad).fill(0);
    pads.forEach(({ index, buttons, axes }, i) => {
      const down = buttons.slice(0, 16).reduce((bits, { pressed }, bit) => bits | (Number(pressed) << bit), 0);
      words.set([index, down, ...axes.slice(0, 4)], i * wordsPerPad);
    });
    return pads.length;
  };
}
