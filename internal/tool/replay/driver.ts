// Plays run.txt in the page of "frameloop replay", and gives a Result as result.go has it.

async function playRecording(): Promise<object> {
  const text = await (await fetch("run.txt")).text();
  const loop = document.createElement("frame-loop");
  const result = { tick: 0, ticks: 0, compared: 0, divergence: "", panic: "", refusal: "" };
  loop.addEventListener("replayend", ({ detail }) => {
    result.compared = detail.compared;
  });
  loop.addEventListener("error", ({ detail: { code, message, fatal } }) => {
    if (code === "diverged") result.divergence = message;
    else if (code === "panic" || code === "exited") result.panic = message;
    else if (code === "bad-recording" || fatal) result.refusal = message;
  });
  loop.muted = true;
  loop.speed = 0; // only the seek runs ticks
  document.body.append(loop);
  loop.replay(text); // at once, so that no scene is built live: its constructor could send a request

  const ignore = (): void => {}; // each failure is an error event too
  await loop.ready.catch(ignore);
  result.ticks = loop.replaying?.ticks ?? 0;
  await loop.seek(result.ticks).catch(ignore);
  result.tick = loop.stats.ticks;
  return { ...result, values: Object.entries(loop.values).map(([name, value]) => [name, String(value)]) };
}

Object.assign(window, { playRecording });

export {};
