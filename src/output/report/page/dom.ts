export type Child = Node | string | false | undefined;

/** Strings become text nodes, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string>> = {},
  children: readonly Child[] = [],
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children) if (child) node.append(child);
  return node;
}

export const span = (classes: string, text: string): HTMLElement => element("span", { class: classes }, [text]);

export function button(
  attributes: Readonly<Record<string, string>>,
  children: readonly Child[],
  act: () => void,
): HTMLButtonElement {
  const node = element("button", { type: "button", ...attributes }, children);
  node.addEventListener("click", act);
  return node;
}

export const number = (amount: number): string => amount.toLocaleString("en");
export const count = (amount: number, noun: string): string => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** Text in backticks becomes code. */
export const withCode = (text: string): Child[] =>
  text.split(/`([^`\n]+)`/).map((piece, index) => (index % 2 === 1 ? element("code", {}, [piece]) : piece));

/** Fills the container with the first items, and with the rest on request. */
export function firstOf<Item>(
  items: readonly Item[],
  most: number,
  container: HTMLElement,
  draw: (item: Item) => Node,
): HTMLElement {
  container.append(...items.slice(0, most).map(draw));
  const more = button({ class: "action" }, [`Show all ${number(items.length)}`], () => {
    for (const item of items.slice(most)) container.append(draw(item));
    more.remove();
  });
  return element("div", {}, [container, items.length > most && more]);
}
