// Plays run.txt in the page of "frameloop replay", and gives a Result as result.go has it.

type Goal = { tick: number; screenshot: boolean; print: string; width: number; height: number };

async function playRecording(goal: Goal): Promise<object> {
  const text = await (await fetch("run.txt")).text();
  const loop = document.createElement("frame-loop");
  const result = { tick: 0, ticks: goal.tick, compared: 0, divergedBy: 0, divergence: "", panic: "", refusal: "" };
  loop.addEventListener("replayend", ({ detail }) => {
    result.compared = detail.compared;
  });
  loop.addEventListener("error", ({ detail: { code, message, fatal } }) => {
    if (code === "diverged") Object.assign(result, { divergence: message, divergedBy: loop.stats.ticks });
    else if (code === "panic" || code === "exited") result.panic = message;
    else if (code === "bad-recording" || fatal) result.refusal = message;
  });
  loop.muted = true;
  loop.interpolate = false;
  loop.style.cssText = goal.width
    ? `width: ${goal.width}px; height: ${goal.height}px; max-width: none`
    : "max-width: none";
  loop.speed = 0; // only the seek runs ticks
  document.body.append(loop);
  loop.replay(text); // at once, so that no scene is built live: its constructor could send a request

  const ignore = (): void => {}; // each failure is an error event too
  await loop.ready.catch(ignore);
  await loop.seek(goal.tick).catch(ignore);
  result.tick = loop.stats.ticks;
  const drawn = goal.screenshot && !result.panic && !result.refusal;
  const picture = drawn ? loop.canvas.toDataURL().split(",")[1] : null;
  const detail = goal.print ? { print: goal.print } : {}; // it gets the answer, as in web/src/dev/inspect.ts
  loop.canvas.dispatchEvent(new CustomEvent("frameloopinspect", { detail }));
  return {
    ...detail,
    ...result,
    picture,
    stoppedEarly: goal.tick < (loop.replaying?.ticks ?? 0),
    values: Object.entries(loop.values).map(([name, value]) => [name, String(value)]),
  };
}

/** A program that was ended in the middle of a tick may crash as it is asked. The second answer then comes from its remains. */
function currentTick(): number | undefined {
  const loop = document.querySelector("frame-loop");
  return loop?.stats.ticks || loop?.stats.ticks;
}

Object.assign(window, { playRecording, currentTick });

export {};
