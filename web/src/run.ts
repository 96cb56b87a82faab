// Runs a Go program under the toolchain's glue, and notices when it ends.

import { protocol } from "go:contract";
import install, { type Go, type GoGlobals } from "go:wasm_exec";
import { incompatible, instantiate, notFrameloop } from "./compile";
import type { Chunks } from "./download";
import { Failure, messageOf } from "./failure";
import { newPlayer } from "./player";
import type { Loader, NewLoop } from "./protocol";
import { standInGlobal } from "./standin";

/** Enough of standard error to hold a panic and its stack. */
const keptOutput = 16_384;

/** Resolves once the program has called frameloop.Run. `ended` is called if it exits or crashes. */
export async function run(url: string, chunks: Chunks, ended: (failure: Failure) => void): Promise<NewLoop> {
  let offer: { version: number; newLoop: NewLoop } | undefined;
  const loader: Loader = {
    connect(version, newLoop) {
      offer = { version, newLoop };
    },
    newPlayer: (context, images) => newPlayer(instance.exports.mem as WebAssembly.Memory, context, images),
  };
  const { Go, fs } = install(standInGlobal(loader));
  const go = new Go();
  const instance = await instantiate(url, chunks, go.importObject);

  const lastPanic = watchPanics(fs);
  supervise(go, instance, (cause) => {
    const panic = lastPanic();
    if (!offer && !panic) return;
    const message = `${url} has ended (${panic ?? cause}). Mend the program: the console has its output.`;
    ended(new Failure("exited", message));
  });

  // By now main has run up to its first wait.
  if (!offer) throw notFrameloop(url, "its main function ended or waited without calling frameloop.Run");
  if (offer.version !== protocol) {
    throw incompatible(url, `it speaks protocol version ${offer.version}, and this loader ${protocol}`);
  }
  return offer.newLoop;
}

/** Starts Go. Its listeners and timers outlive it, and would each throw, so they are silenced when it ends. */
function supervise(go: Go, instance: WebAssembly.Instance, ended: (cause: string) => void): void {
  const end = (cause: string): void => {
    go._resume = () => {};
    ended(cause);
  };
  const resume = go._resume.bind(go);
  go._resume = () => {
    try {
      resume();
    } catch (trap) {
      end(messageOf(trap));
    }
  };
  go.exit = (code) => end(`exit code ${code}`);
  go.run(instance).catch((trap: unknown) => end(messageOf(trap)));
}

function watchPanics(fs: GoGlobals["fs"]): () => string | undefined {
  const write = fs.writeSync;
  let output = "";
  fs.writeSync = (fd, bytes) => {
    if (fd === 2) output = (output + new TextDecoder().decode(bytes)).slice(-keptOutput);
    return write(fd, bytes);
  };
  return () => output.match(/^(panic|fatal error): .*/m)?.[0];
}
