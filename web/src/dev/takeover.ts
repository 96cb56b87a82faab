// A key or a tap on a game that is being replayed hands it to the player.

/** These keys leave a replay alone, as they are for the browser. */
const browserKeys = /^(Alt|Control|Meta|Shift|Tab|F\d+)$/;

function isForGame({ key, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return !(altKey || ctrlKey || metaKey || browserKeys.test(key));
}

/** `takeOver` returns a promise if it takes a while. The keys that come meanwhile are given to the game after that. */
export function takeOverOnInput(game: HTMLElement, takeOver: () => Promise<void> | undefined): void {
  let waiting: [target: EventTarget, event: KeyboardEvent][] | null = null;

  function begin(): void {
    const live = waiting ? undefined : takeOver();
    if (!live) return;
    const keys: NonNullable<typeof waiting> = [];
    waiting = keys;
    void live.then(() => {
      waiting = null;
      for (const [target, event] of keys) target.dispatchEvent(new KeyboardEvent(event.type, event));
    });
  }

  function onKey(event: KeyboardEvent): void {
    if (!isForGame(event)) return;
    if (event.type === "keydown") begin();
    if (!waiting) return;
    waiting.push([event.composedPath()[0], event]);
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  game.addEventListener("pointerdown", begin, { capture: true });
  game.addEventListener("keydown", onKey, { capture: true });
  game.addEventListener("keyup", onKey, { capture: true });
}
