import { cellOf, height, loadCells, random, type Scene, stepSeconds, width } from "./scene";

export async function mixed(count: number): Promise<Scene> {
  const cells = await loadCells();
  const [sprites, circles, texts] = [count, count / 5, count / 25].map((length) =>
    Array.from({ length }, (_, i) => ({
      x: random() * width,
      y: random() * height,
      radiansPerSecond: random() * 6 - 3,
      image: cells[cellOf(i)],
      radians: 0,
      lastRadians: 0,
      label: `label ${i}`,
    })),
  );
  const hex = (byte: number): string => byte.toString(16).padStart(2, "0");
  const palette = Array.from({ length: 256 }, (_, i) => `#${hex(i)}${hex(255 - i)}c8`);
  let tick = 0;
  return {
    update() {
      tick++;
      for (let i = 0; i < sprites.length; i++) {
        const s = sprites[i];
        s.lastRadians = s.radians;
        s.radians += s.radiansPerSecond * stepSeconds;
      }
    },
    draw(c, alpha) {
      for (let i = 0; i < sprites.length; i++) {
        const s = sprites[i];
        const radians = s.lastRadians + (s.radians - s.lastRadians) * alpha;
        const cos = Math.cos(radians);
        const sin = Math.sin(radians);
        c.setTransform(cos, sin, -sin, cos, s.x, s.y);
        c.drawImage(s.image, -8, -8, 16, 16);
      }
      c.resetTransform();
      for (let i = 0; i < circles.length; i++) {
        c.fillStyle = palette[(i + tick) % palette.length];
        c.beginPath();
        c.arc(circles[i].x, circles[i].y, 5, 0, 2 * Math.PI);
        c.fill();
      }
      c.fillStyle = "#000";
      for (let i = 0; i < texts.length; i++) c.fillText(texts[i].label, texts[i].x, texts[i].y);
    },
  };
}
