// Finds the elements of a page, also in its shadow roots and in iframes of its own origin.

/** A window, with its own copy of each class. */
export type Realm = Window & typeof globalThis;

const shadows = new WeakMap<Element, ShadowRoot>();
const roots = new Set<WeakRef<ShadowRoot>>();
const realms = new Set<Realm>();

/** Replaces a method with one that is given the call to make. */
export function wrap<T>(
  owner: T,
  name: keyof T,
  around: (call: () => unknown, self: T, args: unknown[]) => unknown,
): void {
  const original = owner[name];
  if (typeof original !== "function") return;
  owner[name] = new Proxy(original, {
    apply: (method, self, args) => around(() => Reflect.apply(method, self, args), self, args),
  });
}

export function watchRoots(realm: Realm): void {
  realms.add(realm);
  wrap(realm.Element.prototype, "attachShadow", (call, host) => {
    const root = call() as ShadowRoot;
    shadows.set(host, root);
    roots.add(new WeakRef(root));
    return root;
  });
}

/** Also a closed one. */
export function shadowOf(element: Element): ShadowRoot | undefined {
  return shadows.get(element) ?? element.shadowRoot ?? undefined;
}

/** Each document and shadow root that is in the page now, the top document first. */
export function* allRoots(): Generator<Document | ShadowRoot> {
  for (const realm of realms) {
    // A window that has gone on to another origin has no prototype for us.
    if (Object.getPrototypeOf(realm) && !realm.closed) yield realm.document;
  }
  for (const reference of roots) {
    const root = reference.deref();
    if (root?.isConnected) yield root;
  }
}

export function findAll(selector: string): HTMLElement[] {
  return [...allRoots()].flatMap((root) => [...root.querySelectorAll<HTMLElement>(selector)]);
}

/** Where an element is in the top window. */
export function boxOf(element: Element): DOMRect {
  const box = element.getBoundingClientRect();
  const frame = element.ownerDocument.defaultView?.frameElement;
  if (!frame) return box;
  const { x, y } = boxOf(frame);
  return new DOMRect(box.x + x + frame.clientLeft, box.y + y + frame.clientTop, box.width, box.height);
}
