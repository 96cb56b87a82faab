import type { ErrorCode } from "../api";

/** A fatal fault. Its message names the cause and the remedy. */
export class Failure extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
    this.name = "FrameloopError";
  }
}

/** A download that the connection may be to blame for, so that trying again may help. */
export class Dropped extends Failure {}

const maxShownLength = 300;

/** Makes any value fit for a message. A long one keeps both its ends, as an address has its file's name last. */
export function shorten(value: unknown): string {
  const text = stringify(value);
  if (text.length <= maxShownLength) return text;
  return `${text.slice(0, maxShownLength / 2)}…${text.slice(-maxShownLength / 2)}`;
}

export function messageOf(thrown: unknown): string {
  return shorten(thrown instanceof Error ? thrown.message : thrown);
}

function stringify(value: unknown): string {
  try {
    return String(value);
  } catch {
    return "an object"; // one with no toString
  }
}

const warned = new Set<string>();

export function warnOnce(message: string): void {
  if (!warned.has(message)) console.warn(`frameloop: ${message}`);
  warned.add(message);
}
