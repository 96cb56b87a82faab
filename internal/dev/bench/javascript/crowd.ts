// What the scenes for Phaser and PixiJS share. They move as ../scenes do, but as those libraries'
// users would have it: straight on the library's own objects, once a frame, with no interpolation.

import { random, stepSeconds } from "./scene";

export const gpuWidth = 1280;
export const gpuHeight = 720;
export const spriteSize = 16;

/** A library's sprite, placed by its centre. */
export interface Body {
  x: number;
  y: number;
}

export interface Mover<T> {
  body: T;
  xPerSecond: number;
  yPerSecond: number;
  radiansPerSecond: number;
}

const half = spriteSize / 2;
const right = gpuWidth - half;
const down = gpuHeight - half;

export function scatter<T>(count: number, make: (x: number, y: number, index: number) => T): Mover<T>[] {
  const speed = (): number => (20 + random() * 100) * (random() < 0.5 ? -1 : 1);
  return Array.from({ length: count }, (_, i) => ({
    body: make(half + random() * (right - half), half + random() * (down - half), i),
    xPerSecond: speed(),
    yPerSecond: speed(),
    radiansPerSecond: 0,
  }));
}

/** Gives each mover a tint and a speed to turn at. */
export function vary(all: Mover<{ tint: number }>[]): void {
  all.forEach((m, i) => {
    m.radiansPerSecond = random() * 6 - 3;
    m.body.tint = Math.imul(i, 0x9e3779) & 0xffffff;
  });
}

export function move(m: Mover<Body>, seconds: number): void {
  const { body } = m;
  let x = body.x + m.xPerSecond * seconds;
  let y = body.y + m.yPerSecond * seconds;
  if (x < half || x > right) {
    x = 2 * Math.max(half, Math.min(x, right)) - x;
    m.xPerSecond = -m.xPerSecond;
  }
  if (y < half || y > down) {
    y = 2 * Math.max(half, Math.min(y, down)) - y;
    m.yPerSecond = -m.yPerSecond;
  }
  body.x = x;
  body.y = y;
}

export function moveAll(all: Mover<Body>[], seconds: number): void {
  for (let i = 0; i < all.length; i++) move(all[i], seconds);
}

export function moveAndTurnAll(all: Mover<Body & { rotation: number }>[], seconds: number): void {
  for (let i = 0; i < all.length; i++) {
    const m = all[i];
    move(m, seconds);
    m.body.rotation += m.radiansPerSecond * seconds;
  }
}

export type Update = (seconds: number, tick: number) => void;

/** Returns what to call with each frame's timestamp. It keeps to the moment that Frameloop draws: 5/8 of a tick ago. */
export function timed(update: Update): (nowMs: number) => void {
  let lastSeconds = 0;
  return (nowMs) => {
    const seconds = Math.max(0, nowMs / 1000 - (5 / 8) * stepSeconds);
    update(seconds - lastSeconds, Math.round(nowMs / 1000 / stepSeconds));
    lastSeconds = seconds;
  };
}
