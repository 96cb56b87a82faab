// Added to the loader by "frameloop serve", so that reload.ts can find the loops that a page mounts.

import type { Handle } from "../api";
import type { Setting } from "../loader/protocol";
import { settingsOf } from "../loader/settings";

declare global {
  interface Window {
    frameloopMounted?: Map<Handle, Setting[]>;
  }
}

const { mount } = window.Frameloop;

function mountAndAnnounce(...[canvas, options = {}]: Parameters<typeof mount>): Handle {
  const handle = mount(canvas, options);
  window.frameloopMounted ??= new Map();
  window.frameloopMounted.set(handle, settingsOf(options));
  dispatchEvent(new Event("frameloopmounted"));
  return handle;
}

Object.assign(window, { Frameloop: Object.freeze({ mount: mountAndAnnounce }) });
