// The benchmark's scenes in plain JavaScript, written to be quick: no allocation in a frame, indexed
// loops, one transform a sprite at most. They make the same updates and pixels as ../scenes.

import { culledMap, keptMap } from "./map";
import { mixed } from "./mixed";
import { boxes, sprites, tinted } from "./movers";
import { runPhaser } from "./phaser";
import { pixels } from "./pixels";
import { runPixi } from "./pixi";
import { contextOf, height, type Scene, stepSeconds, width } from "./scene";

const scenes: Record<string, (count: number) => Scene | Promise<Scene>> = {
  boxes,
  sprites,
  tinted,
  mixed,
  pixels,
  map: () => culledMap(true),
  still: () => culledMap(false),
  layer: keptMap,
};

async function runScene(name: string, count: number): Promise<void> {
  const scene = await scenes[name](count);
  const c = contextOf(document.querySelector("canvas"));
  c.font = "12px sans-serif";
  c.textBaseline = "top";
  let lastMs: number | undefined;
  let steps = 3 / 8; // where Frameloop's own accumulator starts
  requestAnimationFrame(function frame(nowMs) {
    steps += (nowMs - (lastMs ?? nowMs)) / 1000 / stepSeconds;
    lastMs = nowMs;
    for (; steps >= 1; steps--) scene.update();
    c.fillStyle = "#fff";
    c.fillRect(0, 0, width, height);
    scene.draw(c, steps);
    requestAnimationFrame(frame);
  });
}

Object.assign(window, { runScene, runPhaser, runPixi });
