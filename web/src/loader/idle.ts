// Browsers do not report the display's rate, and a slow game hides it. The frames while a program loads still show it.

const mostFrames = 40;

/** Adds each frame's timestamp to a list, until `loading` settles. */
export async function timeFrames<Result>(stamps: number[], loading: Promise<Result>): Promise<Result> {
  const note = (stamp: number): void => {
    if (stamps.push(Number(stamp)) < mostFrames) request = requestAnimationFrame(note);
  };
  let request = window.requestAnimationFrame?.(note);
  try {
    return await loading;
  } finally {
    window.cancelAnimationFrame?.(request);
  }
}
