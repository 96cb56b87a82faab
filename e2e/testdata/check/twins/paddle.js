// A ball keeps time. The paddle goes up and down while a key is held.
let y = 280;
loop((seconds) => {
  const way = held.has("KeyS") - held.has("KeyW");
  y = Math.max(0, Math.min(280, y + way * (faulty ? 3 : 180 * seconds)));
  box("white", 570, y, 16, 60);
  roll(seconds / 2);
});
