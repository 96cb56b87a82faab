// Turns the options of mount and configure into text for Go, which reads their values.

import { defaults } from "go:contract";
import type { Options } from "../api";
import { shorten } from "./failure";
import type { Setting } from "./protocol";

/** The settings that Go never sees. Each is text, with one name in HTML and in JavaScript. */
export const loaderSettings = ["src", "alt", "poster"];

const names = [...loaderSettings, "params", ...Object.keys(defaults)];

/** Throws if a name is unknown. That cannot wait for Go, as mount returns before the program is loaded. */
export function settingsOf(given: Options): Setting[] {
  const { params, ...rest } = requireObject(given, "options");
  for (const name of Object.keys(rest)) {
    if (!names.includes(name)) {
      throw new TypeError(`Frameloop has no option "${shorten(name)}". Did you mean "${nearest(name, names)}"?`);
    }
  }
  return [
    ...Object.entries(rest).map(([name, value]): Setting => [name, textOf(value)]),
    ...Object.entries(requireObject(params ?? {}, "params")).map(
      ([name, value]): Setting => [`data-${hyphenated(name)}`, textOf(value)],
    ),
  ];
}

export function hyphenated(name: string): string {
  return name.replace(/[A-Z]/g, "-$&").toLowerCase();
}

export function textOf(value: unknown): string | null {
  return value === null || value === undefined ? null : String(value);
}

function requireObject<T>(value: T, what: string): T {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new TypeError(`Frameloop's ${what} must be an object of names and values, not ${shorten(value)}.`);
  }
  return value;
}

export function nearest(word: string, names: string[]): string {
  const edits = names.map((name) => distance(word.slice(0, 80).toLowerCase(), name.toLowerCase()));
  return names[edits.indexOf(Math.min(...edits))];
}

/** The Levenshtein distance. */
export function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (a[i] === b[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[b.length];
}
