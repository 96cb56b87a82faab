// An element with autofocus takes the keys whenever its document has the focus and nothing else there does.

import { nextTask } from "../loader/download";

export class Autofocus {
  readonly #element: HTMLElement;
  #watching?: AbortController;
  #dialog?: HTMLDialogElement;
  /** What the browser focused by default as the dialog opened. The visitor did not choose it. */
  #dialogsChoice: Element | null = null;
  #pointerDown = false;

  constructor(element: HTMLElement) {
    this.#element = element;
  }

  /** Follows the element's document, for as long as it is in one and has the attribute. */
  watch(): void {
    this.#watching?.abort();
    const { isConnected, autofocus, ownerDocument: page } = this.#element;
    if (!isConnected || !autofocus) return;
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    const listen = (type: string, listener: () => void): void =>
      page.defaultView?.addEventListener(type, listener, { signal, capture: true });

    // The browser says where the focus went only after these events.
    const soon = (): void => void nextTask().then(() => page.hasFocus() && this.take());
    listen("focus", soon);
    listen("focusout", soon);
    listen("keydown", () => this.take()); // no event tells of a focused element that was removed
    for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
      listen(type, () => {
        this.#pointerDown = type === "pointerdown";
        soon();
      });
    }
    this.#watchDialog(signal);
    soon();
  }

  /** A top-level page may be opened in the background. A frame must have the focus, or this would take it from its parent. */
  take(): void {
    const page = this.#element.ownerDocument;
    const mayTake = page.hasFocus() || page.defaultView === page.defaultView?.top;
    const selecting = this.#pointerDown || page.getSelection()?.type === "Range";
    if (this.#element.autofocus && mayTake && !selecting && this.#nothingHasFocus(page)) {
      this.#element.focus({ preventScroll: true, focusVisible: false });
    }
  }

  #nothingHasFocus(page: Document): boolean {
    const focused = focusedIn(page);
    if (focused !== this.#dialogsChoice) this.#dialogsChoice = null;
    return [null, page.body, page.documentElement, this.#dialog, this.#dialogsChoice].includes(focused);
  }

  #watchDialog(signal: AbortSignal): void {
    const dialog = dialogAround(this.#element);
    this.#dialog = dialog;
    if (!dialog) return;
    const observer = new MutationObserver(() => {
      const focused = focusedIn(dialog.ownerDocument);
      this.#dialogsChoice = dialog.open && !focused?.hasAttribute("autofocus") ? focused : null;
      if (dialog.open) this.take();
    });
    observer.observe(dialog, { attributeFilter: ["open"] });
    signal.addEventListener("abort", () => observer.disconnect());
  }
}

function focusedIn(root: Document | ShadowRoot): Element | null {
  const { activeElement } = root;
  return (activeElement?.shadowRoot && focusedIn(activeElement.shadowRoot)) ?? activeElement;
}

function dialogAround(element: Element): HTMLDialogElement | undefined {
  const parent = element.assignedSlot ?? element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
  if (!parent) return undefined;
  return parent.localName === "dialog" ? (parent as HTMLDialogElement) : dialogAround(parent);
}
