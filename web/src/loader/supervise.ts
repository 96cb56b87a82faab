// Starts Go, notices when it ends, and then cuts it off from the page.

import type { Go, GoGlobals } from "go:wasm_exec";
import { messageOf } from "./failure";

/** Enough of standard error to hold a panic and its stack. */
const keptOutput = 16_384;

/** The parts of syscall/js that run the page's code, and that the glue lets throw straight through Go. */
const unguarded = ["Get", "Set", "Delete", "Index", "SetIndex", "Length", "InstanceOf"];

/** Why a program ended. */
export interface Ending {
  cause: string;
  /** Whether Go wrote a panic and its stack to the console. */
  panicked: boolean;
  /** The Go file and line, where known. */
  location?: string;
  /** That of what was thrown, if anything was. */
  stack?: string;
  memory?: ArrayBuffer;
}

export class Supervisor {
  /** Asks Go which line is using syscall/js at this moment. */
  callerLocation?: () => string | undefined;

  readonly #go: Go;
  readonly #ended: (ending: Ending) => void;
  #memory?: WebAssembly.Memory;
  #output = "";
  #stopped = false;

  /** Make it before the instance, as it changes the imports. `ended` is called at most once. */
  constructor(go: Go, fs: GoGlobals["fs"], ended: (ending: Ending) => void) {
    this.#go = go;
    this.#ended = ended;
    this.#keepOutput(fs);
    for (const method of unguarded) this.#explainThrows(method);
    go.exit = (code) => this.#end(`exit code ${code}`);
    const resume = go._resume.bind(go);
    go._resume = () => {
      if (this.#stopped) return; // the scene's own listeners outlive Go
      try {
        resume();
      } catch (trap) {
        this.#end(trap);
      }
    };
  }

  /** Returns once main has run up to its first wait. */
  start(instance: WebAssembly.Instance): void {
    this.#memory = instance.exports.mem as WebAssembly.Memory; // the glue forgets it as Go exits
    this.#go.run(instance).catch((trap: unknown) => this.#end(trap));
  }

  /** Go never runs again, and a function of its own that the page still holds keeps none of its memory. */
  stop(): void {
    const go = this.#go;
    this.#stopped = true;
    // The glue resumes Go for as long as a timeout that has fired is on this list.
    for (const timeout of go._scheduledTimeouts.values()) clearTimeout(timeout);
    go._scheduledTimeouts.clear();
    this.#memory = go._inst = go.mem = go._values = go._ids = undefined;
    go._resolveExitPromise();
  }

  #end(cause: unknown, location?: string): void {
    if (this.#stopped) return;
    const memory = this.#memory?.buffer;
    this.stop();
    const panic = this.#output.match(/^(panic|fatal error): .*/m)?.[0];
    this.#ended({
      cause: messageOf(panic ?? cause),
      panicked: !!panic,
      location,
      stack: (cause as Error)?.stack,
      memory,
    });
  }

  #keepOutput(fs: GoGlobals["fs"]): void {
    const write = fs.writeSync;
    fs.writeSync = (fd, bytes) => {
      if (fd === 2) this.#output = (this.#output + new TextDecoder().decode(bytes)).slice(-keptOutput);
      return write(fd, bytes);
    };
  }

  /** Go cannot recover from such an exception, but until it unwinds, Go can still say where it is. */
  #explainThrows(method: string): void {
    const imports = this.#go.importObject.gojs;
    const name = `syscall/js.value${method}`;
    const original = imports[name] as (stackPointer: number) => void;
    imports[name] = (stackPointer: number) => {
      try {
        original(stackPointer);
      } catch (thrown) {
        this.#end(`JavaScript threw in js.Value.${method}: ${messageOf(thrown)}`, this.callerLocation?.());
        throw thrown;
      }
    };
  }
}
