// What loading="lazy" waits for.

/** Far enough ahead that a reader who scrolls steadily finds the program loaded. */
const margin = "600px";

/** Calls `then` once the canvas is near the viewport, unless the function that it returns is called first. */
export function whenNear(canvas: HTMLCanvasElement, then: () => void): () => void {
  let waiting = true; // a report that is already queued outlives disconnect
  const cancel = (): void => {
    waiting = false;
    observer.disconnect();
  };
  const observer = new IntersectionObserver(
    (entries) => {
      if (!waiting || !entries.some(({ isIntersecting }) => isIntersecting)) return;
      cancel();
      then();
    },
    { rootMargin: margin, scrollMargin: margin },
  );
  observer.observe(canvas);
  return cancel;
}

/** Reads the value of `loading`. One that is not known keeps the last, and Go reports it. */
export function isLazy(text: string | null, last: boolean): boolean {
  const word = text?.trim().toLowerCase() ?? "eager";
  return word === "lazy" || (word !== "eager" && last);
}
