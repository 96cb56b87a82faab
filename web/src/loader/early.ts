// A download that the page began before the loader had arrived. See internal/tool/bundle/index.html.tmpl.
// A <link rel="preload"> would not do: it is an error on disk, and WebKit then downloads the file twice.

/** What the page leaves on a script element. Users copy those pages, so the shape must not change. */
interface Early {
  url: string;
  stop: AbortController;
  /** Null if the fetch failed. The loader's own then finds the cause. */
  response: Promise<Response | null>;
}

/** Takes over the page's download of `url`, if there is one that has not been taken. */
export function takeEarly(url: string, signal: AbortSignal): Early["response"] | undefined {
  for (const script of document.scripts as Iterable<{ frameloopEarly?: Early }>) {
    const early = script.frameloopEarly;
    if (early?.url !== url) continue;
    delete script.frameloopEarly;
    signal.addEventListener("abort", () => early.stop.abort());
    return early.response;
  }
  return undefined;
}
