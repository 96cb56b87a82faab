import { loaderKey } from "go:contract";
import type { Loader } from "./protocol";

/**
 * Returns the global object that a Go program sees. It is the window, but for
 * the names that wasm_exec.js writes: those stay here, so that the page keeps
 * its own `Go` or `process`, and its `id="fs"` is not taken for a file system.
 */
export function standInGlobal(loader: Loader): object {
  const own = { Go: undefined, fs: undefined, process: undefined, path: undefined, [loaderKey]: loader };
  const holder = (name: PropertyKey): object => (Object.hasOwn(own, name) ? own : window);
  return new Proxy(own, {
    get(_, name) {
      const value: unknown = Reflect.get(holder(name), name);
      // The window's methods refuse any other `this`. Constructors have a prototype, and need none.
      return typeof value === "function" && !value.prototype ? value.bind(window) : value;
    },
    set: (_, name, value) => Reflect.set(holder(name), name, value),
    deleteProperty: (_, name) => Reflect.deleteProperty(holder(name), name),
  });
}
