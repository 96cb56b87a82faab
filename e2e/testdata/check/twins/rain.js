// Drops fall in time over a ground that scrolls. They may appear per frame.
let ground = 0,
  owed = 0;
const drops = [];
loop((seconds) => {
  ground += 90 * seconds;
  for (let x = -ground % 80; x < 600; x += 80) box("#4a5", x, 280, 40, 60);
  for (owed += faulty ? 1 / 60 : seconds; owed > 0.4; owed -= 0.4) drops.push({ x: 570 * Math.random(), y: 0 });
  for (const drop of drops) {
    drop.y += 80 * seconds;
    box("#9cf", drop.x, drop.y, 14);
  }
});
