// Asks a program that "frameloop serve" has built about its scene. internal/browser/mount/inspect_js.go answers.

import type { Members } from "../api";

/** A line of the tree of fields. See Row in internal/world/inspect. */
export interface Row {
  path: string;
  name: string;
  value: string;
  depth: number;
  children: number;
  changed: boolean;
}

export interface Question {
  /** Asks for rows: how many children to list, by the path of each field that is open. */
  open?: [path: string, count: number][];
  /** Whether to find out what each tick of play changes, from now on. */
  watch?: boolean;
  /** Asks for this run without its secrets. */
  run?: string;
}

/** A program that has not started, or has ended, gives nothing. */
export interface Answer {
  /** Why seeks are slow, if they are. */
  note?: string;
  /** Whether the world has come from a snapshot. */
  restored?: boolean;
  /** The tick to which the scene is being replayed from its start, before it plays on. */
  rebuildsTo?: number;
  rows?: Row[];
  /** Whether it is known what the last tick has changed. */
  marked?: boolean;
  publicRun?: string;
}

export function inspect(loop: Members, question: Question = {}): Answer {
  const detail: Question & Answer = { ...question };
  loop.canvas.dispatchEvent(new CustomEvent("frameloopinspect", { detail }));
  return detail;
}
