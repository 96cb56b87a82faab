// The toolbar's panel: the scene's fields as a tree, with those that the last tick has changed marked.

import { button, make, write } from "./controls";
import { inspect, type Row } from "./inspect";
import type { ServedLoop } from "./served";
import { recall, remember } from "./tab";

/** How many children of a field are listed at first, and how many more at each press. */
const pageLength = 100;

export class FieldsPanel {
  readonly element = make("div", { className: "fields", role: "group", ariaLabel: "Fields", hidden: true });
  readonly #served: ServedLoop;
  /** How many children are listed, by the path of each field that is open. */
  readonly #open = new Map<string, number>(JSON.parse(recall("open-fields") || `[[".", ${pageLength}]]`));
  /** The lines that are shown, by a key. A line that stays keeps its element, and so the focus and a press. */
  #lines = new Map<string, HTMLElement>();

  constructor(served: ServedLoop) {
    this.#served = served;
    this.element.hidden = recall("fields") !== "true";
  }

  toggle(): void {
    const served = this.#served;
    this.element.hidden = !this.element.hidden;
    remember("fields", String(!this.element.hidden));
    // The program compares ticks only while the panel is open, so it must run the last one again.
    const unmarked = !this.element.hidden && inspect(served.loop, { open: [], watch: true }).marked === false;
    if (unmarked && served.held && served.tick > 0) served.seek(served.tick);
  }

  refresh(): void {
    const watch = this.element.offsetParent !== null; // not while it is closed, or the toolbar is folded
    const { rows } = inspect(this.#served.loop, { watch, open: watch ? [...this.#open] : undefined });
    if (!rows) return; // the last ones stay while the scene is on its way, or has failed
    const lines = new Map<string, HTMLElement>();
    const unfinished: Row[] = []; // the open fields that have more children than are listed, outermost first
    const finishFrom = (depth: number): void => {
      for (let row = unfinished.at(-1); row && row.depth >= depth; row = unfinished.at(-1)) {
        lines.set(`more ${row.path}`, this.#moreLine(row));
        unfinished.pop();
      }
    };
    for (const row of rows) {
      finishFrom(row.depth);
      lines.set(row.path, this.#line(row));
      if (row.children > (this.#open.get(row.path) ?? Infinity)) unfinished.push(row);
    }
    finishFrom(0);

    for (const [key, line] of this.#lines) if (!lines.has(key)) line.remove();
    for (const [i, line] of [...lines.values()].entries()) {
      if (this.element.children[i] !== line) this.element.insertBefore(line, this.element.children[i] ?? null);
    }
    this.#lines = lines;
  }

  #line({ path, name, value, depth, children, changed }: Row): HTMLElement {
    let line = this.#lines.get(path);
    if (!line) {
      line = button("", () => this.#list(path, this.#open.has(path) ? 0 : pageLength));
      line.append(make("b", { textContent: name }), " ", make("span"));
      line.style.setProperty("--depth", String(depth));
    }
    write(line.children[1], value);
    line.title = changed ? `${path} has changed in the last tick` : path;
    line.classList.toggle("changed", changed);
    line.toggleAttribute("disabled", children === 0);
    line.ariaExpanded = children === 0 ? null : String(this.#open.has(path));
    return line;
  }

  #moreLine({ path, depth, children }: Row): HTMLElement {
    const listed = (): number => this.#open.get(path) ?? 0;
    const line = this.#lines.get(`more ${path}`) ?? button("", () => this.#list(path, listed() + pageLength));
    line.style.setProperty("--depth", String(depth + 1));
    write(line, `… ${children - listed()} more`);
    return line;
  }

  #list(path: string, count: number): void {
    if (count > 0) this.#open.set(path, count);
    else this.#open.delete(path);
    remember("open-fields", JSON.stringify([...this.#open]));
    this.refresh();
  }
}
