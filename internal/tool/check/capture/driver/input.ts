// Finds out what input a page asks for, and keeps keys from scrolling it.

import { boxOf, findAll, type Realm, wrap } from "./realms";

const maxTexts = 500;
/** The source of the key listeners, and the text that canvases have drawn. */
const texts = new Set<string>();

const keyPatterns = [
  /\b(?:press|hit)(?: the)? ["'[<(]?([a-z\d])\b(?! key| button)/gi,
  /\b(?:Key([A-Z])|Digit(\d))\b/g,
  /(?:key(?:\.\w+\(\))? ?===?|case) ?["']([a-z\d])["']/gi,
];
const keyCodePattern = /(?:(?:keyCode|which) ?===?|case) ?(4[89]|5[0-7]|6[5-9]|[78]\d|90)\b/g;

export function noteText(text: unknown): void {
  if (texts.size < maxTexts) texts.add(String(text));
}

export function watchInput(realm: Realm): void {
  for (const type of ["keydown", "keypress"] as const) {
    // It must be the last listener, as some engines ignore an event that has been prevented.
    realm.addEventListener(type, () => realm.addEventListener(type, preventScroll, { once: true }), true);
  }
  wrap(realm.EventTarget.prototype, "addEventListener", (call, _, [type, listener]) => {
    if (String(type).startsWith("key")) noteText(listener);
    return call();
  });
}

function preventScroll(event: KeyboardEvent): void {
  const scrolls = event.type === "keypress" ? event.code === "Space" : event.code.startsWith("Arrow");
  if (scrolls && !(event.composedPath()[0] as Element).matches?.("button, input, select, textarea")) {
    event.preventDefault();
  }
}

/** Returns the letters and digits that the page's text or its listeners name. */
export function namedKeys(): string[] {
  const handlers = [window, document, ...findAll("body, canvas")].flatMap((t) => [
    t.onkeydown,
    t.onkeyup,
    t.onkeypress,
  ]);
  const all = [...findAll("body").map((body) => body.textContent), ...texts, ...handlers].join("\n");
  return [
    ...keyPatterns.flatMap((pattern) => [...all.matchAll(pattern)].map((found) => found[1] ?? found[2])),
    ...[...all.matchAll(keyCodePattern)].map((found) => String.fromCharCode(Number(found[1]))),
  ].map((key) => key.toLowerCase());
}

/** Returns a button whose label says that it starts the game: one that a click would reach, or else one that was scrolled past. */
export function startButton(): HTMLElement | undefined {
  const label = /^\W*(start|play|begin|new game)\b.{0,12}$/i;
  const buttons = findAll(
    "button, [type=button], [role=button], [onclick], a[href^='#'], [id*=start i], [class*=btn i]",
  )
    .filter((element) => label.test(element.textContent?.trim() || (element as HTMLInputElement).value))
    .filter((element) => !element.matches("a[href]:not([href^='#'])"));
  const shows = (button: HTMLElement): boolean => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const middleY = Math.min(y + height / 2, Math.max(y, innerHeight - 1));
    return button.contains((button.getRootNode() as Document).elementFromPoint(x + width / 2, middleY));
  };
  return buttons.find(shows) ?? buttons.find((button) => -scrollY <= boxOf(button).top && boxOf(button).top < 0);
}
