// The public types. The npm package ships this file, and the source implements it.

export type State = "loading" | "stopped" | "running" | "paused" | "suspended" | "failed";

/** Why a loop is stopped, paused or suspended; empty where the state says it all. */
export type Reason = "" | "page" | "scene" | "hidden" | "offscreen" | "blurred" | "reduced-motion";

export type ErrorCode =
  | "bad-option"
  | "bad-image"
  | "bad-sound"
  | "bad-font"
  | "bad-asset"
  | "storage"
  | "bad-recording"
  | "diverged"
  | "unknown-scene"
  | "panic"
  | "exited"
  | "not-found"
  | "http-error"
  | "network"
  | "csp"
  | "not-wasm"
  | "corrupt"
  | "incompatible"
  | "not-frameloop"
  | "canvas-in-use"
  | "unsupported"
  | "destroyed";

export interface Stats {
  /** Frames drawn. */
  frames: number;
  ticks: number;
  /** How far the picture lies from the previous tick to the latest, in [0, 1). */
  alpha: number;
  fps: number;
  tps: number;
  displayHz: number;
  /** The times between drawn frames, over the last four seconds. */
  frameMs: { p50: number; p95: number; p99: number; max: number };
  /** Game time while running: `simulatedMs + pendingMs + droppedMs`. */
  elapsedMs: number;
  simulatedMs: number;
  pendingMs: number;
  droppedMs: number;
  /** How many shapes of the latest picture the GPU drew. */
  gpuShapes: number;
  /** The real time of a drawn frame in the last whole second: in `Update`, in `Draw`, and to hand the picture to the browser. */
  updateMs: number;
  drawMs: number;
  paintMs: number;
}

export interface ErrorDetail {
  code: ErrorCode;
  message: string;
  /** Whether the loop has failed. */
  fatal: boolean;
  /** Tells apart the faults of a recording or a replay that have one code. */
  cause?: "values" | "scene-stopped" | "scene-outdated" | "scene-missing" | "full";
  /** For `diverged`: when and how, without the advice. */
  summary?: string;
}

export interface ProgressDetail {
  loaded: number;
  /** Null where the size cannot be known. */
  total: number | null;
}

/** What a scene gave to `Env.Emit`. */
export interface MessageDetail {
  name: string;
  data: string;
}

export interface Replaying {
  /** How many ticks have been played. */
  tick: number;
  ticks: number;
}

export interface ReplayEndDetail {
  /** How many values were checked against the recording. It is 0 for a scene that reports none. */
  compared: number;
  diverged: boolean;
}

export interface EventMap {
  ready: CustomEvent<null>;
  progress: CustomEvent<ProgressDetail>;
  statechange: CustomEvent<{ state: State; previous: State }>;
  error: CustomEvent<ErrorDetail>;
  message: CustomEvent<MessageDetail>;
  replayend: CustomEvent<ReplayEndDetail>;
}

/** The settings that both the element and `mount` have. */
export interface Settings {
  scene: string;
  src: string;
  /** "lazy" downloads nothing until the canvas is near the viewport. */
  loading: "eager" | "lazy";
  /** The address of an image to show until the first picture. */
  poster: string;
  autoplay: boolean;
  alt: string;
  width: number;
  height: number;
  tickRate: number;
  timestep: "fixed" | "variable";
  interpolate: boolean;
  /** 0 for no cap. */
  maxFps: number;
  speed: number;
  /** In milliseconds. */
  maxDelta: number;
  /** What the loop does in a hidden tab. With `run`, ticks go on there and while scrolled away, unseen and unheard. */
  whenHidden: "suspend" | "pause" | "run";
  /** What the loop does while it lacks keyboard focus. */
  whenBlurred: "run" | "suspend" | "pause";
  /** When the GPU draws: `auto` where that is faster, `2d` never, and `gpu` wherever WebGL2 works. */
  renderer: "auto" | "2d" | "gpu";
  overlay: boolean;
  /** Records each run from its beginning. */
  record: boolean;
  muted: boolean;
  /** From 0 to 1. */
  volume: number;
  /** For the scene's random numbers: a whole number from 0 to 4294967295, or null for a fresh one in each run. */
  seed: number | null;
}

/** Null returns a setting to its default, or removes a parameter. */
export type Options = { [Name in keyof Settings]?: Settings[Name] | null } & {
  params?: Record<string, string | number | boolean | null>;
};

/** The members that both the element and a handle have. */
export interface Members {
  /** Resolves once the first picture is drawn; rejects with an Error that has a `code` if it cannot be. */
  readonly ready: Promise<void>;
  readonly state: State;
  readonly reason: Reason;
  readonly stats: Stats;
  /** The numbers that the scene reports. */
  readonly values: Record<string, number>;
  readonly canvas: HTMLCanvasElement;
  start(): void;
  pause(): void;
  /** Resets the scene and `stats`, and redraws. */
  stop(): void;
  /** Runs one tick and draws, when not running. */
  step(): void;
  /** Gives the scene a message, for its next tick or its pause menu. Throws a RangeError if 1,000 are waiting. */
  send(name: string, data?: string): void;
  /** The run so far as text, also after a panic or a crash; null if it is not recorded. */
  recording(): string | null;
  /** Rebuilds the scene and plays a recording. At its end the loop is paused, and `start` continues with live input. */
  replay(text: string): void;
  /** In a replay or a recorded run: resolves when the world is as it was after that tick, and paused. */
  seek(tick: number): Promise<void>;
  /** In a replay: drops the rest of the recording, and plays on live from this tick. */
  takeOver(): void;
  readonly replaying: Replaying | null;
}

export interface Events {
  addEventListener<Type extends keyof EventMap>(
    type: Type,
    listener: (event: EventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Type extends keyof EventMap>(
    type: Type,
    listener: (event: EventMap[Type]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
}

export interface HandleMembers extends Members {
  /** Changes the given settings. Throws, and changes nothing, if a name is unknown. */
  configure(options: Options): void;
  /** Releases everything. Safe at any time. */
  destroy(): void;
}

export type Handle = HandleMembers & Events & EventTarget;

export type FrameLoopElement = Members & Settings & { controls: boolean } & Events & HTMLElement;

/** Runs a scene on the page's own canvas. */
export function mount(canvas: HTMLCanvasElement, options?: Options): Handle;

declare global {
  interface HTMLElementTagNameMap {
    "frame-loop": FrameLoopElement;
  }
}
