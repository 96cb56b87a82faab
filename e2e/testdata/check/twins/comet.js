// A wide ship keeps time, with a clamp. A small comet beside it has none.
let shipX = 0,
  cometX = 0;
loop(
  (seconds) => {
    shipX += 100 * Math.min(seconds, 0.1);
    cometX += 35 * seconds;
    box("teal", shipX % 400, 120, 200);
    box("white", cometX % 570, 30, 20);
  },
  { clampSeconds: Infinity },
);
