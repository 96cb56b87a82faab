// What the twins share. Each twin is one script with two pages, which differ only in the constant "faulty".
document.body.innerHTML = `<canvas width="600" height="340" style="display: block; margin: 20px auto"></canvas>`;
const ctx = document.querySelector("canvas").getContext("2d");
const held = new Set();
addEventListener("keydown", (event) => held.add(event.code));
addEventListener("keyup", (event) => held.delete(event.code));

function box(color, x, y, width = 28, height = width) {
  ctx.fillStyle = color;
  ctx.fillRect(x, y, width, height);
}

function say(text) {
  Object.assign(ctx, { fillStyle: "white", font: "28px sans-serif" });
  ctx.fillText(text, 40, 300);
}

let last;
const resetClock = () => (last = undefined);

/** Calls a function in each frame with the seconds that have passed. */
function loop(frame, { clampSeconds = 0.1, resets = true } = {}) {
  if (resets) document.addEventListener("visibilitychange", resetClock);
  requestAnimationFrame(function next(now) {
    const seconds = Math.min((now - (last ?? now)) / 1000, clampSeconds);
    last = now;
    box("#123", 0, 0, 600, 340);
    frame(seconds);
    requestAnimationFrame(next);
  });
}

/** A ball that crosses the canvas. */
let ballX = 0;
function roll(seconds, perFrame = false) {
  ballX += perFrame ? 2 : 120 * seconds;
  box("gold", ballX % 570, 150);
}

Object.assign(window, { say, loop, roll });
