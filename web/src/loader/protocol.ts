// What the loader and a Go program offer each other. internal/browser/mount is the other side.

import type { ErrorDetail, MessageDetail, Reason, ReplayEndDetail, Replaying, Settings, State, Stats } from "../api";

export type Command = "start" | "pause" | "stop" | "step";

/** An option, or a parameter named `data-…`, as text. Null removes it. */
export type Setting = [name: string, text: string | null];

/** One running scene. */
export interface Loop {
  open(settings: Setting[], commands: Command[]): void;
  command(command: Command): void;
  configure(settings: Setting[]): void;
  destroy(): void;
  state(): State;
  reason(): Reason;
  stats(): Stats;
  values(): Record<string, number>;
  option(name: string): string | number | boolean | null;
  /** Returns why it refused, if it did. */
  send(name: string, data: string): string | null;
  recording(withSecrets: boolean): string | null;
  /** Takes the place of open if replay comes next. */
  prepare(settings: Setting[], commands: Command[]): void;
  replay(text: string): void;
  replaying(): Replaying | null;
  /** Returns false if there is nothing to seek in. Otherwise call seekOn until that returns true. */
  seek(tick: number): boolean;
  seekOn(): boolean;
  takeOver(): void;
  /** The address of what remains.ts reads. */
  vitals: number;
}

export interface Listener {
  ready(): void;
  state(state: State): void;
  error(detail: ErrorDetail): void;
  message(detail: MessageDetail): void;
  /** The warning says what could not be compared. */
  replayEnd(detail: ReplayEndDetail, warning: string): void;
}

/**
 * Makes a loop, which does nothing until it is opened. The input area takes the pointer: it is the canvas, or the canvas's
 * offset parent. An "adopted" event on it says that both have moved to another document. The loop sends a
 * "scenesize" event to an offset parent when the width or the height in force changes.
 */
export type NewLoop = (context: CanvasRenderingContext2D, listener: Listener, inputArea: HTMLElement) => Loop;

/** Plays the draw list that lies at an address in the program's memory. */
export type Play = (address: number, words: number) => void;

/** A decoded file, or the canvas of a layer. */
export type ImageSource = ImageBitmap | HTMLCanvasElement;

/** A loop's images by their IDs, with null for one that is being decoded. */
export type Images = Map<number, ImageSource | null>;

/** Draws on the canvas that the visitor sees. */
export interface Renderer {
  choice: Settings["renderer"];
  /** How many shapes of the latest list the GPU drew, with those of the layers that were painted for it. */
  readonly gpuShapes: number;
  play: Play;
  /** Plays on a layer's canvas. */
  newPlayer(context: CanvasRenderingContext2D): Play;
  close(): void;
}

/** Replaces a canvas's pixels with those that lie at an address in the program's memory. */
export type PutPixels = (address: number) => void;

/** Writes a window's standard gamepads at an address in the program's memory, and says how many. Throws where a page may not have them. */
export type PadCopier = (owner: Window, address: number, most: number) => number;

/** What a program finds on its global object. */
export interface Loader {
  /** The address of the wasm file. */
  url: string;
  /** The steps that undo what the program has set up in the page. If it ends, the loader runs them, last first. */
  undo: Set<() => void>;
  connect(protocol: number, newLoop: NewLoop, callerLocation: () => string | undefined): void;
  copyPads: PadCopier;
  /** The timestamps of some frames from while the program was loading. */
  idleFrames: number[];
  newRenderer(context: CanvasRenderingContext2D, images: Images): Renderer;
  /** Frees the copies and the texture of an image. */
  release(image: ImageSource): void;
  newPutter(context: CanvasRenderingContext2D, width: number, height: number): PutPixels;
}
