// In fixed steps, a ball rolls past blocks of ice, and each then melts in a quarter of a second.
const stepSeconds = 1 / 60,
  sizes = [60, 60, 60];
let owed = 0;
loop((seconds) => {
  for (owed += seconds; owed >= stepSeconds; owed -= stepSeconds) {
    ballX += 2;
    for (const i of sizes.keys()) if (ballX > 50 + 80 * i) sizes[i] -= 240 * (faulty ? seconds : stepSeconds);
  }
  roll(0);
  for (const [i, size] of sizes.entries()) box("#adf", 30 + 80 * i, 40, Math.max(0, size));
});
