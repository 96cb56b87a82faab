// Starts a Go program under the toolchain's glue, and clears up after it.

import { protocol } from "go:contract";
import install from "go:wasm_exec";
import { newPutter } from "../render/layer";
import { release } from "../render/release";
import { newRenderer } from "../render/renderer";
import { compile, incompatible, instantiate, notFrameloop } from "./compile";
import type { Chunks } from "./download";
import { Failure, shorten } from "./failure";
import { timeFrames } from "./idle";
import { NameDecoder } from "./names";
import { padCopier } from "./pads";
import type { Loader, NewLoop } from "./protocol";
import { recursingFunction } from "./remains";
import { standInGlobal } from "./standin";
import { type Ending, Supervisor } from "./supervise";

/**
 * Resolves once the program has called frameloop.Run. `ended` is called if the
 * program exits or crashes. Aborting `wanted` stops it, and undoes whatever it still has in the page.
 */
export async function launch(
  address: string,
  chunks: Chunks,
  wanted: AbortSignal,
  ended: (failure: Failure, memory?: ArrayBuffer) => void,
): Promise<NewLoop> {
  const url = shorten(address); // for messages
  const compiled = compile(url, chunks); // first, so that the rest is done while the server answers
  let offer: { version: number; newLoop: NewLoop } | undefined;
  // No closure here may name the instance: it would outlive the program.
  const memory = (): WebAssembly.Memory => go._inst?.exports.mem as WebAssembly.Memory;
  const loader: Loader = {
    url: address,
    undo: new Set(),
    connect(version, newLoop, callerLocation) {
      offer = { version, newLoop };
      supervisor.callerLocation = callerLocation;
    },
    copyPads: padCopier(memory),
    idleFrames: [],
    newRenderer: (context, images) => newRenderer(memory(), context, images),
    release,
    newPutter: (context, width, height) => newPutter(memory(), context, width, height),
  };
  const { Go, fs } = install(standInGlobal(loader), NameDecoder);
  const go = new Go();
  const supervisor = new Supervisor(go, fs, (ending) => {
    if (offer || ending.panicked || !go.exited) ended(exited(url, ending, imports), ending.memory);
  });
  const module = await timeFrames(loader.idleFrames, compiled);
  const imports = WebAssembly.Module.imports(module).length;
  const instance = await instantiate(url, module, go.importObject);

  wanted.throwIfAborted();
  wanted.addEventListener("abort", () => {
    supervisor.stop();
    for (const step of [...loader.undo].reverse()) {
      try {
        step();
      } catch {
        // What it would undo has gone with its document.
      }
    }
    loader.undo.clear();
  });
  supervisor.start(instance);

  if (!offer) throw notFrameloop(url, "its main function ended or waited without calling frameloop.Run");
  if (offer.version !== protocol) {
    throw incompatible(url, `it uses protocol version ${offer.version}, and this loader ${protocol}`);
  }
  return offer.newLoop;
}

function exited(url: string, { cause, panicked, location, stack, memory }: Ending, imports: number): Failure {
  const recursing = /call stack|recursion/.test(cause) && memory && recursingFunction(memory, imports, stack);
  const where = recursing ? ` in ${recursing}` : location ? ` at ${location}` : "";
  const more = panicked ? ": the console has the panic's stack" : "";
  return new Failure("exited", `${url} has ended${where} (${cause}). Fix the program${more}.`);
}
