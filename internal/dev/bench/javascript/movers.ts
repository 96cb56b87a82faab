// Boxes and sprites that bounce off the edges.

import { cellOf, height, loadCells, loadImage, newContext, random, type Scene, stepSeconds, width } from "./scene";

interface Mover {
  x: number;
  y: number;
  lastX: number;
  lastY: number;
  xPerSecond: number;
  yPerSecond: number;
}

function scatter(count: number, size: number): Mover[] {
  const speed = (): number => (20 + random() * 100) * (random() < 0.5 ? -1 : 1);
  return Array.from({ length: count }, () => {
    const [x, y] = [random() * (width - size), random() * (height - size)];
    return { x, y, lastX: x, lastY: y, xPerSecond: speed(), yPerSecond: speed() };
  });
}

/** With a `rebound` of 0 a mover stops at an edge, and with 1 it loses no distance there. */
function move(all: Mover[], size: number, rebound: number): void {
  const right = width - size;
  const down = height - size;
  for (let i = 0; i < all.length; i++) {
    const m = all[i];
    m.lastX = m.x;
    m.lastY = m.y;
    m.x += m.xPerSecond * stepSeconds;
    m.y += m.yPerSecond * stepSeconds;
    if (m.x < 0 || m.x > right) {
      m.x += (1 + rebound) * (Math.max(0, Math.min(m.x, right)) - m.x);
      m.xPerSecond = -m.xPerSecond;
    }
    if (m.y < 0 || m.y > down) {
      m.y += (1 + rebound) * (Math.max(0, Math.min(m.y, down)) - m.y);
      m.yPerSecond = -m.yPerSecond;
    }
  }
}

export function boxes(count: number): Scene {
  const all = scatter(count, 4);
  return {
    update: () => move(all, 4, 0),
    draw(c, alpha) {
      c.fillStyle = "#2563eb";
      for (let i = 0; i < all.length; i++) {
        const m = all[i];
        c.fillRect(m.lastX + (m.x - m.lastX) * alpha, m.lastY + (m.y - m.lastY) * alpha, 4, 4);
      }
    },
  };
}

export async function sprites(count: number): Promise<Scene> {
  const cells = await loadCells();
  return spritesOf(
    Array.from({ length: count }, (_, i) => cells[cellOf(i)]),
    count,
  );
}

export async function tinted(count: number): Promise<Scene> {
  const image = await loadImage("sprite.png");
  const images = Array.from({ length: 16 }, (_, i) => tint(image, [255 - 16 * i, 15 + 16 * i, 200]));
  return spritesOf(await Promise.all(images), count);
}

function spritesOf(images: ImageBitmap[], count: number): Scene {
  const all = scatter(count, 16);
  return {
    update: () => move(all, 16, 1),
    draw(c, alpha) {
      for (let i = 0; i < all.length; i++) {
        const m = all[i];
        c.drawImage(images[i % images.length], m.lastX + (m.x - m.lastX) * alpha, m.lastY + (m.y - m.lastY) * alpha);
      }
    },
  };
}

function tint(image: ImageBitmap, rgb: number[]): Promise<ImageBitmap> {
  const c = newContext(image.width, image.height);
  c.drawImage(image, 0, 0);
  const pixels = c.getImageData(0, 0, image.width, image.height);
  for (let i = 0; i < pixels.data.length; i++) pixels.data[i] *= (rgb[i % 4] ?? 255) / 255;
  return createImageBitmap(pixels);
}
