// The game loads three sounds one after another, plays one unasked, and then follows the audio clock.
const silence =
  "data:audio/wav;base64," +
  btoa(
    "RIFF\x44\x03\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x20\x03\0\0" +
      "\x80".repeat(800),
  );
setTimeout(async () => {
  let sound;
  for (let i = 0; i < 3; i++) {
    sound = new Audio(silence);
    await new Promise((resolve) => (sound.oncanplaythrough = resolve));
  }
  await sound.play();
  const audio = new AudioContext();
  let heard = audio.currentTime;
  loop(() => {
    roll(audio.currentTime - heard, faulty);
    heard = audio.currentTime;
  });
});
