// Takes a small picture of the page, many times as fast as a screenshot. Canvases are copied. Any other element
// becomes a box with its colours and its text, which is enough to see it move, turn, fade or change.

import { packChanges } from "./changes";
import { noteText } from "./input";
import { findAll, type Realm, shadowOf, wrap } from "./realms";

type Context = CanvasRenderingContext2D;

/** film.Width and film.Height. */
const [width, height] = [320, 200];
/** Boxes are painted in the document's order and not by z-index, so none may hide what it covers. */
const boxOpacity = 0.6;

const unreadable = new WeakSet<Element>();
let context: Context | undefined;
let digitsShown = true;

/** A count of frames or of frames a second differs between displays in a correct game too. */
export function hideDigits(): void {
  digitsShown = false;
}

const withoutDigits = (text: string): string => text.replace(/\d/g, "");

export function keepReadable(realm: Realm): void {
  for (const { prototype } of [realm.CanvasRenderingContext2D, realm.OffscreenCanvasRenderingContext2D]) {
    for (const method of ["fillText", "strokeText", "measureText"] as const) {
      wrap<CanvasText>(prototype, method, (call, _, args) => {
        noteText(args[0]);
        if (!digitsShown) args[0] = withoutDigits(String(args[0]));
        return call();
      });
    }
  }
  for (const { prototype } of [realm.HTMLCanvasElement, realm.OffscreenCanvas]) {
    wrap<{ getContext: unknown }>(prototype, "getContext", (call, _, args) => {
      if (/webgl/.test(String(args[0]))) args[1] = { ...Object(args[1]), preserveDrawingBuffer: true };
      return call();
    });
  }
}

/** Whether some canvas has drawn an image from another origin, so that no script may read it. */
export function anyUnreadable(): boolean {
  return findAll("canvas").some((canvas) => unreadable.has(canvas));
}

/** Returns how the picture differs from the last. */
export function takePicture(): string {
  try {
    return paintPage();
  } catch {
    context = undefined; // a tainted canvas stays so
    for (const canvas of findAll("canvas")) {
      if (!canRead(canvas as HTMLCanvasElement)) unreadable.add(canvas);
    }
    return paintPage();
  }
}

function newContext(): Context {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", { alpha: false, willReadFrequently: true }) as Context;
}

function canRead(canvas: HTMLCanvasElement): boolean {
  try {
    const trial = newContext();
    trial.drawImage(canvas, 0, 0);
    trial.getImageData(0, 0, 1, 1);
    return true;
  } catch {
    return false;
  }
}

function paintPage(): string {
  document.documentElement.style.opacity = "0"; // spares Chrome the work of showing the page
  context ??= newContext();
  context.reset();
  context.imageSmoothingQuality = "medium";
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.scale(width / innerWidth, height / innerHeight);
  paint(context, document.documentElement, new DOMMatrix());
  return packChanges(context.getImageData(0, 0, width, height));
}

/** `inherited` is how the element's parent is rotated and scaled. */
function paint(context: Context, element: Element, inherited: DOMMatrix): void {
  const style = getComputedStyle(element);
  const opacity = element === document.documentElement ? 1 : Number(style.opacity);
  if (style.display === "none" || opacity === 0) return;
  const box = element.getBoundingClientRect();
  if (box.top > innerHeight && box.height > 0 && style.position === "static") return; // the text below the game
  const own = matrixOf(inherited, style);
  context.save();
  context.globalAlpha *= opacity;
  if (style.visibility === "visible" && box.bottom > 0 && box.right > 0 && box.top < innerHeight) {
    context.save();
    context.transform(own.a, own.b, own.c, own.d, box.x + box.width / 2, box.y + box.height / 2);
    paintOwn(context, element, style, ...sizeOf(element, box, own));
    context.restore();
  }
  for (const child of [...(shadowOf(element)?.children ?? []), ...element.children]) paint(context, child, own);
  const inner = (element as HTMLIFrameElement).contentDocument?.documentElement;
  if (inner) {
    context.beginPath();
    context.rect(box.x, box.y, box.width, box.height);
    context.clip();
    context.transform(own.a, 0, 0, own.d, box.x, box.y);
    paint(context, inner, new DOMMatrix());
  }
  context.restore();
}

function matrixOf(parent: DOMMatrix, { rotate, scale, transform }: CSSStyleDeclaration): DOMMatrix {
  let matrix = parent;
  if (rotate !== "none") matrix = matrix.rotate(Number.parseFloat(rotate.split(" ").at(-1) ?? ""));
  if (scale !== "none") matrix = matrix.scale(...scale.split(" ").map(Number));
  return transform.startsWith("matrix") ? matrix.multiply(new DOMMatrix(transform)) : matrix;
}

/** An element's size before its transform. The box is preferred, as offsetWidth is rounded. */
function sizeOf(element: Element, box: DOMRect, { a, b, c, d }: DOMMatrix): [number, number] {
  if ((b !== 0 || c !== 0) && "offsetWidth" in element) {
    const { offsetWidth, offsetHeight } = element as HTMLElement;
    return [offsetWidth, offsetHeight];
  }
  return [box.width / Math.hypot(a, b), box.height / Math.hypot(c, d)];
}

function paintOwn(context: Context, element: Element, style: CSSStyleDeclaration, w: number, h: number): void {
  const opacity = context.globalAlpha;
  const fill = (color: string): void => {
    context.fillStyle = color;
    context.fillRect(0, 0, w, h);
  };
  context.translate(-w / 2, -h / 2);
  context.globalAlpha *= boxOpacity;
  fill(style.backgroundColor);
  if ("getTotalLength" in element) fill(style.fill === "none" ? style.stroke : style.fill); // a shape of SVG
  if (style.backgroundImage !== "none" || element.localName === "img") paintStripes(context, style, w, h);
  if (style.borderTopWidth !== "0px") {
    Object.assign(context, { strokeStyle: style.borderTopColor, lineWidth: Number.parseFloat(style.borderTopWidth) });
    context.strokeRect(0, 0, w, h);
  }

  const texts = [...element.childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE);
  const text = withoutDigits(texts.map(({ nodeValue }) => nodeValue).join(" ")).trim();
  if (text) {
    Object.assign(context, { fillStyle: style.color, font: `${style.fontSize} sans-serif`, textBaseline: "top" });
    context.fillText(text.slice(0, 60), 0, 0);
  }

  const canvas = element as HTMLCanvasElement;
  if (element.localName === "canvas" && canvas.width * canvas.height > 0 && !unreadable.has(canvas)) {
    context.globalAlpha = opacity;
    context.drawImage(canvas, 0, 0, w, h);
  }
}

/** Stands in for an image, and scrolls with a background. */
function paintStripes(context: Context, style: CSSStyleDeclaration, w: number, h: number): void {
  const [period, band] = [150, 40];
  const first = (position: string): number => (((Number.parseFloat(position) || 0) % period) - period) % period;
  context.fillStyle = "#0a68";
  context.fillRect(0, 0, w, h);
  context.fillStyle = "#f0f";
  const [right, bottom] = [Math.min(w, 4 * innerWidth), Math.min(h, 4 * innerHeight)];
  for (let x = first(style.backgroundPositionX); x < right; x += period) {
    context.fillRect(Math.max(x, 0), 0, Math.max(0, Math.min(x + band, w) - Math.max(x, 0)), h);
  }
  for (let y = first(style.backgroundPositionY); y < bottom; y += period) {
    context.fillRect(0, Math.max(y, 0), w, Math.max(0, Math.min(y + band, h) - Math.max(y, 0)));
  }
}
