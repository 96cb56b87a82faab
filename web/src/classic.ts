// The entry of frameloop.js, a classic script. A second copy on the page does nothing.

import { setUp } from "./setup";

if (!Object.hasOwn(window, "Frameloop")) {
  const script = document.currentScript ?? document.querySelector('script[src*="frameloop"]'); // a module has no current script
  const base = (script instanceof HTMLScriptElement && script.src) || document.baseURI;
  const mount = setUp(URL.canParse("main.wasm", base) ? new URL("main.wasm", base).href : "main.wasm");
  Object.assign(window, { Frameloop: Object.freeze({ mount }) });
}
