// Gets a program's bytes, and explains why it could not.

import type { ErrorCode, ProgressDetail } from "../api";
import { takeEarly } from "./early";
import { Dropped, Failure, shorten } from "./failure";

export type Bytes = Uint8Array<ArrayBuffer>;

/** A server that sends nothing for this long is given up on. */
const stallMs = 30_000;

/** The pieces of a file as they arrive. It throws a Failure, and ending it early ends the download. */
export type Chunks = AsyncGenerator<Bytes, void>;

type Progress = (detail: ProgressDetail) => void;

/** The server went silent, or the download was no longer wanted. */
class Stall extends Dropped {}

/** Aborting `wanted` ends the download at once, even while the server is silent. */
export async function* download(url: string, cache: RequestCache, wanted: AbortSignal, progress: Progress): Chunks {
  if (url.startsWith("file:")) return yield* readScript(url, progress);
  try {
    yield* fetchChunks(url, cache, wanted, progress);
  } catch (thrown) {
    // A sandboxed frame has no origin, so even its own server needs CORS for a fetch.
    if (window.origin !== "null" || !failedWith(thrown, ["network"])) throw thrown;
    yield* readScript(url, progress);
  }
}

/** Whether a failure may come from an old answer in a cache. Another origin's 404 often shows as a CORS refusal. */
export function mayBeCached(url: string, thrown: unknown): boolean {
  return url.startsWith("http") && failedWith(thrown, ["not-found", "http-error", "network", "not-wasm", "corrupt"]);
}

/** A stall is left out, so that it is never retried. */
function failedWith(thrown: unknown, codes: ErrorCode[]): boolean {
  return thrown instanceof Failure && !(thrown instanceof Stall) && codes.includes(thrown.code);
}

async function* fetchChunks(url: string, cache: RequestCache, wanted: AbortSignal, progress: Progress): Chunks {
  const stop = new AbortController();
  wanted.addEventListener("abort", () => stop.abort());
  let timer = setTimeout(() => stop.abort(), stallMs);
  try {
    const response = await request(url, cache, stop.signal);
    let total = knownLength(response);
    yield* read(response.body, (loaded) => {
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), stallMs);
      if (total !== null && loaded > total) total = null;
      progress({ loaded, total });
    });
  } catch (thrown) {
    if (stop.signal.aborted) {
      throw new Stall(
        "network",
        `${shorten(url)} sent nothing for ${stallMs / 1000} s. Check the connection, and reload.`,
      );
    }
    if (thrown instanceof Failure) throw thrown;
    throw new Dropped(
      "corrupt",
      `${shorten(url)} was cut off as it downloaded, or is not compressed as its Content-Encoding says. Check the connection, and that header.`,
    );
  } finally {
    clearTimeout(timer);
    stop.abort();
  }
}

async function request(url: string, cache: RequestCache, signal: AbortSignal): Promise<Response> {
  let forbidden = false;
  const notice = (event: SecurityPolicyViolationEvent): void => {
    forbidden ||= event.effectiveDirective === "connect-src" && url.startsWith(event.blockedURI);
  };
  document.addEventListener("securitypolicyviolation", notice);
  let response: Response;
  try {
    // Await only if there is an early download, so that otherwise the request goes out at once.
    const early = takeEarly(url, signal);
    response = (early && (await early)) ?? (await fetch(url, { cache, signal }));
  } catch {
    await nextTask(); // the violation is reported just after the refusal
    if (forbidden) {
      throw new Failure(
        "csp",
        `The page's Content-Security-Policy forbids ${shorten(url)}. Add its origin to connect-src.`,
      );
    }
    throw new Dropped(
      "network",
      `${shorten(url)} could not be fetched: the connection failed, or its server refused CORS. ` +
        "Check the address, and have another origin send Access-Control-Allow-Origin.",
    );
  } finally {
    document.removeEventListener("securitypolicyviolation", notice);
  }
  if (response.status === 404) {
    throw new Failure("not-found", `${shorten(url)} was not found (404). Copy it there, or set src to where it is.`);
  }
  if (!response.ok) {
    throw new Failure(
      "http-error",
      `The server answered ${response.status} for ${shorten(url)}. Check that it serves the file.`,
    );
  }
  return response;
}

/** Content-Length counts compressed bytes, and another origin does not say whether it compressed. */
function knownLength({ type, headers }: Response): number | null {
  const plain = (headers.get("Content-Encoding") ?? (type === "basic" ? "identity" : "")) === "identity";
  return (plain && Number(headers.get("Content-Length"))) || null;
}

/** A page that may not fetch may still run a script. That one hands the gzipped bytes to its own element. */
async function* readScript(url: string, progress: Progress): Chunks {
  const script: HTMLScriptElement & { frameloopWasm?: string } = document.createElement("script");
  const src = url.replace(/[?#]|$/, ".js$&");
  script.nonce = document.querySelector<HTMLElement>("script[nonce]")?.nonce ?? "";
  await new Promise((onload, onerror) => document.head.append(Object.assign(script, { src, onload, onerror })))
    .catch(() => {
      // Under Trusted Types, setting src throws.
      const message = `${shorten(src)} was not found, or the page's Content-Security-Policy forbids it. A page opened from disk or in a sandbox needs it beside the .wasm file: copy it there, or have the server send Access-Control-Allow-Origin.`;
      throw url.startsWith("file:") ? new Failure("not-found", message) : new Dropped("network", message);
    })
    .finally(() => script.remove());
  try {
    const text = atob(script.frameloopWasm ?? "");
    const gzipped = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) gzipped[i] = text.charCodeAt(i);
    const total = new DataView(gzipped.buffer).getUint32(gzipped.length - 4, true); // gzip ends with the size
    const unzipped = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
    yield* read(unzipped, (loaded) => progress({ loaded, total: loaded > total ? null : total }));
  } catch {
    throw new Failure("corrupt", `${shorten(src)} is cut off or damaged. Copy it again, or build again.`);
  }
}

async function* read(stream: ReadableStream<Bytes> | null, received: (loaded: number) => void): Chunks {
  const reader = stream?.getReader();
  let loaded = 0;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    loaded += next.value.length;
    received(loaded);
    yield next.value;
  }
}

export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.onmessage = null; // a port that still listens outlives a collection
      resolve();
    };
    port2.postMessage(null);
  });
}
