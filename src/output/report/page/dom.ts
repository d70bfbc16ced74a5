type Child = Node | string | false | undefined;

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
