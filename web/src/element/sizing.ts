// The element is sized like a video. This is the part that CSS cannot express, as it depends on which sizes the page has set.

import { nextTask } from "../loader/download";

type Declarations = Record<string, string>;

/** Sizes the element's host. element.css has the rules that always hold. */
export class HostSizing {
  /** It is never shown, so its style has the host's width and height as the page wrote them, and not as laid out. */
  readonly probe = Object.assign(document.createElement("div"), { className: "probe" });
  readonly #host: Element;
  #sheet?: CSSStyleSheet;
  #unwatch?: () => void;
  #scene = "";

  constructor(host: Element) {
    this.#host = host;
  }

  /** Takes an empty sheet of the shadow root to write to, in place of any before. */
  writeTo(sheet: CSSStyleSheet): void {
    this.#sheet = sheet;
    this.#fit();
  }

  setScene(width: number, height: number): void {
    const scene = `--scene-width:${width};--scene-height:${height};`;
    if (scene === this.#scene) return;
    this.#scene = scene;
    this.#fit();
  }

  /** Follows the page's styles for as long as the host is in a document. */
  watch(): void {
    this.#unwatch?.();
    this.#unwatch = this.#host.isConnected ? afterResize(this.#host, () => this.#fit()) : undefined;
    this.#fit();
  }

  #fit(): void {
    if (!this.#host.isConnected) return;
    this.#write({ width: "auto", "min-width": "auto" }); // what is then read is the page's own
    const { display, width, height } = getComputedStyle(this.probe);
    // WebKit holds our styles back while the page's own load. The host is resized when they come, and fitted then.
    const styled = display === "none";
    this.#write(styled ? { ...flexMinimum(this.#host, width, "var(--natural-width)"), ...widthFor(height) } : {});
  }

  #write(declarations: Declarations): void {
    const text = Object.entries(declarations).map((pair) => pair.join(":"));
    this.#sheet?.replaceSync(`:host{${this.#scene}${text.join(";")}}`);
  }
}

/**
 * Keeps a flex container from shrinking the page's own canvas, and returns the undo.
 * Go gives the canvas size containment, and Chrome then takes its least size to be 0.
 */
export function keepFlexSize(canvas: HTMLCanvasElement): () => void {
  const naturalWidth = `${canvas.width}px`;
  let pagesOwn: [property: string, value: string][] = [];
  const restore = (): void => {
    for (const [property, value] of pagesOwn.splice(0)) canvas.style.setProperty(property, value);
  };
  const fit = (): void => {
    restore();
    const width = canvas.computedStyleMap?.().get("width"); // Firefox has neither this nor the fault
    const ours = Object.entries(width ? flexMinimum(canvas, String(width), naturalWidth) : {});
    pagesOwn = ours.map(([property]) => [property, canvas.style.getPropertyValue(property)]);
    for (const [property, value] of ours) canvas.style.setProperty(property, value);
  };
  fit();
  const unwatch = afterResize(canvas, fit);
  return () => {
    unwatch();
    restore();
  };
}

/** Given a height, the width follows from it. The page's own width still wins. */
function widthFor(height: string): Declarations {
  if (!height || height === "auto") return {};
  // WebKit follows the height only with auto, but that fills the line if a percentage turns out to have no effect.
  return { width: height.includes("%") ? "fit-content" : "auto" };
}

/** A video in a flex container shrinks no further than its own width, or the page's if that is less. */
function flexMinimum(element: Element, width: string, naturalWidth: string): Declarations {
  // It is "auto" only for a flex or grid item that the page has given none.
  const { minWidth, maxWidth } = getComputedStyle(element);
  if (minWidth !== "auto") return {};
  if (!width.includes("%")) return { "flex-shrink": "0" };
  return { "min-width": `min(${width},${naturalWidth},${maxWidth === "none" ? width : maxWidth})` };
}

/** Calls `resized` in a task of its own: a change of size from inside an observer is an error on the page. */
function afterResize(element: Element, resized: () => void): () => void {
  let watching = true;
  const observer = new (element.ownerDocument.defaultView ?? window).ResizeObserver(() =>
    nextTask().then(() => watching && resized()),
  );
  observer.observe(element);
  return () => {
    watching = false;
    observer.disconnect();
  };
}
