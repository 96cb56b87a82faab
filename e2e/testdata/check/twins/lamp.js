// Only a lamp in a corner may count frames.
let phase = 0;
loop((seconds) => {
  roll(seconds);
  phase += faulty ? 1 / 60 : seconds;
  box(`hsl(20 90% ${20 + 50 * Math.abs((phase % 2) - 1)}%)`, 20, 20, 24);
});
