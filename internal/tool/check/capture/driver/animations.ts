// Moves CSS and Web Animations with the injected clock. Go has stopped the browser's own.

import { allRoots } from "./realms";

const realFrame = requestAnimationFrame.bind(window);

export async function advanceAnimations(ms: number): Promise<void> {
  let ended = false;
  for (const root of allRoots()) {
    for (const animation of root.getAnimations()) {
      if (animation.playState !== "running" || typeof animation.currentTime !== "number") continue;
      animation.currentTime += ms * animation.playbackRate;
      ended ||= animation.playState !== "running";
    }
  }
  if (ended) await new Promise(realFrame); // in which the browser sends animationend and the like
}
