// Clouds drift over a title until a click. The game may have no clamp.
let playing = false;
const start = performance.now();
document.querySelector("canvas").onpointerdown = () => (playing = true);
loop(
  (seconds) => {
    if (playing) return roll(seconds);
    for (let i = 0; i < 5; i++) box("#89a", (i * 130 + (performance.now() - start) / 20) % 600, 30 + 40 * i, 60, 20);
    say("Tap to fly");
  },
  { clampSeconds: faulty ? Infinity : 0.1 },
);
