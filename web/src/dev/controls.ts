// What the toolbar and its panel are made of.

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Node[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(textContent: string, act: () => void): HTMLButtonElement {
  const element = make("button", { type: "button", textContent });
  element.addEventListener("mousedown", (event) => event.preventDefault()); // the keys stay with the game
  element.addEventListener("click", act);
  return element;
}

/** Leaves equal text alone, so that it can be selected and is not spoken again. */
export function write(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
