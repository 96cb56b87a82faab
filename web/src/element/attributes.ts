// How the element's attributes and their properties match.

import { defaults } from "go:contract";
import { hyphenated, loaderSettings, textOf } from "../loader/settings";

type Value = (typeof defaults)[string];

export const attributes = Object.entries<Value>({
  ...defaults,
  ...Object.fromEntries(loaderSettings.map((name) => [name, ""])),
  controls: false,
}).map(([property, fallback]) => ({ attribute: hyphenated(property), property, fallback }));

/** A flag is on when present, whatever its text. */
export function isFlag(name: string): boolean {
  return attributes.some(({ attribute, fallback }) => attribute === name && fallback === false);
}

/** Gives a class a property for each attribute. `inForce` has the value that the loop uses, if there is a loop. */
export function reflect<E extends HTMLElement>(
  prototype: E,
  inForce: (element: E, name: string) => Value | undefined,
): void {
  for (const { attribute, property, fallback } of attributes) {
    Object.defineProperty(prototype, property, {
      configurable: true,
      enumerable: true,
      get(this: E): Value {
        if (isFlag(attribute)) return this.hasAttribute(attribute);
        return inForce(this, attribute) ?? read(this.getAttribute(attribute), fallback);
      },
      set(this: E, value: unknown): void {
        const text = write(value, fallback);
        if (text === null) this.removeAttribute(attribute);
        else this.setAttribute(attribute, text);
      },
    });
  }
}

/** Hands on the properties that were set before the element was defined, which hide the class's own. */
export function adoptProperties(element: HTMLElement): void {
  for (const { property } of attributes) {
    if (Object.hasOwn(element, property)) {
      const value: unknown = Reflect.get(element, property);
      Reflect.deleteProperty(element, property);
      Reflect.set(element, property, value);
    }
  }
}

function read(text: string | null, fallback: Value): Value {
  if (text === null) return fallback;
  if (typeof fallback === "boolean") return !/^\s*(off|false)\s*$/i.test(text);
  if (typeof fallback !== "string") return text.trim() && Number.isFinite(Number(text)) ? Number(text) : fallback;
  return text;
}

/** React and Vue set properties to an attribute's text, such as "" for a flag. */
function write(value: unknown, fallback: Value): string | null {
  if (fallback === false) return value || value === "" ? "" : null;
  if (fallback === true && typeof value === "boolean") return value ? "on" : "off";
  return textOf(value);
}
