// Warns of mistakes in a page's HTML that would otherwise pass in silence.

import { warnOnce } from "../loader/failure";
import { distance, nearest } from "../loader/settings";
import { attributes } from "./attributes";

const known = ["autofocus", ...attributes.map(({ attribute }) => attribute)];

/** Warns if `name` is nearly that of an attribute. It leaves alone HTML's own `part`, and a framework's `:src`. */
export function checkAttribute(name: string): void {
  if (!/^[a-z][\w-]{2,20}$/.test(name) || known.includes(name) || name in HTMLElement.prototype) return;
  const meant = nearest(name, known);
  if (distance(name, meant) <= 2) warnOnce(`<frame-loop> has no attribute "${name}". Did you mean "${meant}"?`);
}

/**
 * The parser ignores the slash of <frame-loop />, and leaves no trace of it. The signs are that the element runs to
 * the end of its parent, and holds more than a line of fallback text.
 */
export function checkClosed(element: HTMLElement): void {
  if (document.readyState === "loading") {
    document.addEventListener("DOMContentLoaded", () => checkClosed(element), { once: true });
  } else if (!element.nextSibling && element.querySelector(":not(a,b,br,code,em,i,img,noscript,span,strong)")) {
    warnOnce(
      "<frame-loop> hides all that is inside it, and <frame-loop /> does not close it. End it with </frame-loop>.",
    );
  }
}
