// Copies the gamepads into a program's memory. Read from Go, one pad would be twenty objects with finalizers in each frame.

import { shorten, warnOnce } from "./failure";
import type { PadCopier } from "./protocol";

/** The fields of input.Listed in Go. */
const wordsPerPad = 9;

export function padCopier(memory: () => WebAssembly.Memory): PadCopier {
  return (owner, address, most) => {
    const pads = [...owner.navigator.getGamepads()].filter(isUsable).slice(0, most);
    const words = new Float64Array(memory().buffer, address, most * wordsPerPad).fill(0);
    pads.forEach(({ index, buttons, axes, timestamp }, i) => {
      const down = buttons.slice(0, 16).reduce((bits, { pressed }, bit) => bits | (Number(pressed) << bit), 0);
      const pulls = [buttons[6]?.value ?? 0, buttons[7]?.value ?? 0];
      words.set([index, down, timestamp || performance.now(), ...pulls, ...axes.slice(0, 4)], i * wordsPerPad);
    });
    return pads.length;
  };
}

/** Nothing says which button is which on a pad that is not standard, and some of its axes rest at -1. */
function isUsable(pad: Gamepad | null): pad is Gamepad {
  if (!pad?.connected) return false;
  if (pad.mapping === "standard") return true;
  warnOnce(`The gamepad "${shorten(pad.id)}" is ignored: it has no standard mapping. Use another pad or browser.`);
  return false;
}
