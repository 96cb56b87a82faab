// Added to the loader by "frameloop serve", so that reload.ts can find the loops that a page mounts.

import type { Handle } from "../api";

declare global {
  interface Window {
    frameloopMounted?: Handle[];
  }
}

const { mount } = window.Frameloop;

function mountAndAnnounce(...args: Parameters<typeof mount>): Handle {
  const handle = mount(...args);
  window.frameloopMounted = [...(window.frameloopMounted ?? []), handle];
  dispatchEvent(new Event("frameloopmounted"));
  return handle;
}

Object.assign(window, { Frameloop: Object.freeze({ mount: mountAndAnnounce }) });
