// Modules that internal/tool/bundle makes from Go's own tables, so that each fact has one source.

declare module "go:ops" {
  export const Clear: number;
  export const Transform: number;
  export const Opacity: number;
  export const FillColor: number;
  export const StrokeColor: number;
  export const LineWidth: number;
  export const Font: number;
  export const Anchor: number;
  export const FillRect: number;
  export const StrokeRect: number;
  export const FillCircle: number;
  export const StrokeCircle: number;
  export const Text: number;
  export const BeginPath: number;
  export const MoveTo: number;
  export const LineTo: number;
  export const QuadTo: number;
  export const CubicTo: number;
  export const Arc: number;
  export const ClosePath: number;
  export const Fill: number;
  export const Stroke: number;
  export const Blend: number;
  export const Clip: number;
  export const Unclip: number;
  export const ClipRect: number;
  export const Line: number;
  export const Image: number;
  export const Sprites: number;
  export const StrokeText: number;
  export const Gradient: number;
  export const ColorStop: number;
  export const Overlay: number;
  export const Rounded: number;
  export const Figure: number;
  export const Repeats: number;
  // The flags of an image.
  export const pixelated: number;
  export const silhouette: number;
  export const cropped: number;
  // How sprites and their sources are laid out.
  export const spriteWords: number;
  export const sourceWords: number;
  export const sourceShift: number;
  export const fullOpacity: number;
  export const maxSourceSide: number;
  /** How many fixed arguments each operation has. */
  export const argCounts: number[];
  export const blends: GlobalCompositeOperation[];
  export const aligns: CanvasTextAlign[];
  export const baselines: CanvasTextBaseline[];
}

declare module "go:contract" {
  export const protocol: number;
  export const loaderKey: string;
  export const maxSize: number;
  export const maxRecordingBytes: number;
  export const maxTicks: number;
  export const maxMessages: number;
  export const inboxFull: string;
  /** Each option by the name of its property. Null is for a number that has no default. */
  export const defaults: Record<string, string | number | boolean | null>;
}

declare module "go:wasm_exec" {
  export interface Go {
    importObject: WebAssembly.Imports;
    exit(code: number): void;
    run(instance: WebAssembly.Instance): Promise<void>;
    exited: boolean;
    // The glue's private parts, which stopping a program needs.
    _resume(): void;
    _resolveExitPromise(): void;
    _scheduledTimeouts: Map<number, number>;
    _inst?: WebAssembly.Instance;
    _values?: unknown;
    _ids?: unknown;
    mem?: DataView;
  }
  export interface GoGlobals {
    Go: new () => Go;
    fs: { writeSync(fd: number, bytes: Uint8Array): number };
  }
  /** Runs the toolchain's wasm_exec.js with `scope` as its global object, and `decoder` as its TextDecoder. */
  export default function install(scope: object, decoder: new () => { decode(bytes: DataView): string }): GoGlobals;
}

declare module "*.glsl" {
  const text: string;
  export default text;
}

declare module "*.css" {
  const text: string;
  export default text;
}
