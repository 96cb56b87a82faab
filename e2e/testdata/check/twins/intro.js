// The game starts by itself after a while, and resets its clock when shown only once its intro is over.
let playing = false;
setTimeout(() => (playing = true), 1500);
setTimeout(() => document.addEventListener("visibilitychange", resetClock), 2600);
loop((seconds) => roll(playing ? seconds : 0), { clampSeconds: faulty ? Infinity : 0.1, resets: false });
