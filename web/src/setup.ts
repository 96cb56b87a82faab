import type { mount } from "./api";
import { elementClass } from "./element/element";
import { shorten } from "./loader/failure";
import { Handle } from "./loader/handle";

/** Defines <frame-loop>, where there is a DOM and it is not yet defined, and returns mount. */
export function setUp(defaultSrc: string): typeof mount {
  if (typeof customElements !== "undefined" && !customElements.get("frame-loop")) {
    customElements.define("frame-loop", elementClass(defaultSrc));
  }
  return (canvas, options = {}) => {
    if (typeof canvas?.getContext !== "function" || canvas.nodeName !== "CANVAS") {
      throw new TypeError(`Frameloop.mount needs a <canvas> element, not ${shorten(canvas)}.`);
    }
    const handle = new Handle(canvas, defaultSrc);
    handle.configure(options);
    Handle.attach(handle);
    return handle;
  };
}
