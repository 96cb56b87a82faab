import type { FrameLoopElement } from "../api";

const notes: Record<string, string | undefined> = {
  "paused hidden": "Paused because the tab was hidden. Press Start, and it carries on from the same spot.",
  "paused page": "Paused by you. No frame is requested, and no game time passes, until you press Start.",
  "suspended offscreen":
    "The picture is out of view, so the loop waits and its rates are 0. Scroll up, and it carries on.",
  "stopped page": "Stopped: the scene and its figures are reset. Press Start to run it again.",
  "stopped reduced-motion": "Not started, because your system asks for reduced motion. Press Start to run it.",
};

/** A figure with its unit, or a dash for one that is not measured yet. */
export function format(value: number | null, digits: number, unit: string): string {
  return value === null ? "–" : `${value.toFixed(digits)} ${unit}`;
}

/** Shows a loop's stats in the page's data-figure elements. `own` adds texts, or replaces them. */
export function showFigures({ state, reason, stats }: FrameLoopElement, own: Record<string, string> = {}): void {
  // The stats keep the rates of the last second of running, and have none in the first.
  const rate = (perSecond: number): number | null => {
    if (state !== "running") return 0;
    return stats.fps > 0 ? perSecond : null;
  };
  const texts: Record<string, string> = {
    state,
    fps: format(rate(stats.fps), 1, "/s"),
    tps: format(rate(stats.tps), 1, "/s"),
    display: stats.fps > 0 && stats.displayHz === 0 ? "Not known" : format(stats.displayHz || null, 1, "Hz"),
    p99: format(stats.frameMs.p99 || null, 1, "ms"),
    dropped: format(stats.droppedMs, 0, "ms"),
    ...own,
    why: notes[`${state} ${reason}`] ?? own.why,
  };
  for (const figure of document.querySelectorAll<HTMLElement>("[data-figure]")) {
    const text = texts[figure.dataset.figure ?? ""];
    if (figure.textContent !== text) figure.textContent = text;
  }
}
