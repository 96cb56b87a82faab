// Turns a program's bytes into an instance, and explains why it could not.

import type { Bytes, Chunks } from "./download";
import { Failure, messageOf } from "./failure";

/** The start of every wasm file, and by itself the smallest valid one. */
const header = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);

export async function instantiate(
  url: string,
  module: WebAssembly.Module,
  imports: WebAssembly.Imports,
): Promise<WebAssembly.Instance> {
  const wanted = WebAssembly.Module.imports(module);
  const missing = wanted.find(({ module, name }) => !imports[module]?.[name]);
  if (missing) {
    throw incompatible(url, `it imports ${missing.module}.${missing.name}, which this loader lacks`);
  }
  if (wanted.length === 0 || !WebAssembly.Module.exports(module).some(({ name }) => name === "resume")) {
    throw notFrameloop(url, "it was not built by Go for a browser");
  }
  return WebAssembly.instantiate(module, imports).catch(async (thrown: unknown) => {
    throw (await forbidden(url)) ?? incompatible(url, messageOf(thrown));
  });
}

/** Compiles as the file arrives. The response is our own, so the server's content type does not matter. */
export async function compile(url: string, chunks: Chunks): Promise<WebAssembly.Module> {
  let fault: unknown;
  // A fault just ends the stream: the compiler would report it as its own.
  const next = (): Promise<Bytes | undefined> =>
    chunks.next().then(
      ({ value }) => value || undefined,
      (thrown: unknown) => {
        fault = thrown;
        return undefined;
      },
    );
  let first: Bytes | undefined;
  const pull = async (stream: ReadableStreamDefaultController<Bytes>): Promise<void> => {
    const chunk = await next();
    first ??= chunk;
    if (chunk) stream.enqueue(chunk);
    else stream.close();
  };
  const body = new ReadableStream<Bytes>({ start: pull, pull }); // start is called at once, and so sends the request
  const response = new Response(body, { headers: { "Content-Type": "application/wasm" } });
  const module = await WebAssembly.compileStreaming(response).catch(() => void chunks.return());
  if (fault) throw fault;
  if (module) return module;
  if (first?.subarray(0, 4).some((byte, i) => byte !== header[i])) {
    throw new Failure("not-wasm", `${url} is not WebAssembly: ${describe(first)}`);
  }
  throw (
    (await forbidden(url)) ?? new Failure("corrupt", `${url} is cut off or damaged. Copy it again, or build again.`)
  );
}

export function incompatible(url: string, cause: string): Failure {
  return new Failure(
    "incompatible",
    `${url} is not compatible with this frameloop.js: ${cause}. Build it with "frameloop build", and serve both files from that build.`,
  );
}

export function notFrameloop(url: string, cause: string): Failure {
  return new Failure(
    "not-frameloop",
    `${url} is not a Frameloop program: ${cause}. Set src to a program that "frameloop build" made.`,
  );
}

function describe(bytes: Bytes): string {
  const text = new TextDecoder().decode(bytes.subarray(0, 256));
  // Brotli has no mark of its own. It is what else a server would send that is not text.
  if (/\ufffd./s.test(text) && !/^\s*</.test(text)) {
    return `it seems to be compressed. Have the server send Content-Encoding: ${bytes[0] === 0x1f ? "gzip" : "br"} with it.`;
  }
  return `the server sent ${/^\s*</.test(text) ? "an HTML page" : "something else"} in its place. Copy the file there, or set src to where it is.`;
}

/** If even an empty module is refused, the file is not at fault. WebKit refuses to instantiate, and the others to compile. */
function forbidden(url: string): Promise<Failure | undefined> {
  return WebAssembly.instantiate(header).then(
    () => undefined,
    () =>
      new Failure(
        "csp",
        `The page's Content-Security-Policy forbids running ${url}. Add 'wasm-unsafe-eval' to script-src.`,
      ),
  );
}
