import { element, number, span } from "./dom.ts";
import { type ShownFile, tally } from "./selection.ts";

/** As in the style sheet. */
const ITEM_PIXELS = 25;

interface Item {
  readonly name: string;
  readonly level: number;
  readonly parent: Item | undefined;
  /** A folder has none. */
  readonly file?: ShownFile;
  isOpen: boolean;
}

const isHidden = ({ parent }: Item): boolean => parent !== undefined && (!parent.isOpen || isHidden(parent));

function itemsOf(files: readonly ShownFile[]): Item[] {
  const items = new Map<string, Item>();
  for (const file of files) {
    let parent: Item | undefined;
    let path = "";
    file.file.path.split("/").forEach((name, depth, names) => {
      const isFile = depth === names.length - 1;
      path += isFile ? name : `${name}/`;
      parent = items.get(path) ?? { name, level: depth + 1, parent, file: isFile ? file : undefined, isOpen: true };
      items.set(path, parent);
    });
  }
  return [...items.values()];
}

/** The files in their folders. It is one tab stop, the arrow keys move in it, and only what is on screen is drawn. */
export class FileTree {
  readonly element = element("div", { class: "tree", role: "tree", tabindex: "0", "aria-label": "Files" });
  readonly #sheet = element("div", { role: "none" });
  #items: readonly Item[] = [];
  #visible: readonly Item[] = [];
  #cursor: Item | undefined;
  #selected: Item | undefined;

  constructor(private readonly open: (file: ShownFile) => void) {
    this.element.append(this.#sheet);
    this.element.addEventListener("scroll", () => this.draw());
    this.element.addEventListener("keydown", (event) => {
      if (this.#cursor && !event.altKey && !event.metaKey && this.press(event.key, this.#cursor))
        event.preventDefault();
    });
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  show(files: readonly ShownFile[]): void {
    this.#items = itemsOf(files);
    this.#cursor = undefined;
    this.layOut();
  }

  mark(file: ShownFile | undefined): void {
    this.#selected = file && this.#items.find((item) => item.file === file);
    for (let folder = this.#selected?.parent; folder; folder = folder.parent) folder.isOpen = true;
    this.layOut();
    this.moveTo(this.#selected ?? this.#visible[0]);
  }

  private layOut(): void {
    this.#visible = this.#items.filter((item) => !isHidden(item));
    this.#sheet.style.height = `${this.#visible.length * ITEM_PIXELS}px`;
    this.draw();
  }

  private draw(): void {
    const first = Math.floor(this.element.scrollTop / ITEM_PIXELS);
    const onScreen = this.#visible.slice(first, first + this.element.clientHeight / ITEM_PIXELS + 2);
    this.#sheet.style.paddingTop = `${first * ITEM_PIXELS}px`;
    this.#sheet.replaceChildren(...onScreen.map((item) => this.nodeFor(item)));
    if (this.#cursor && onScreen.includes(this.#cursor)) this.element.setAttribute("aria-activedescendant", "cursor");
    else this.element.removeAttribute("aria-activedescendant");
  }

  private nodeFor(item: Item): HTMLElement {
    const { name, level, file, isOpen } = item;
    const badges = Object.entries(tally(file?.findings.values() ?? [])).map(
      ([status, amount]) =>
        amount > 0 && element("span", { class: `badge ${status}`, title: status }, [number(amount)]),
    );
    const attributes = { role: "treeitem", "aria-level": String(level), style: `--level: ${level}`, title: name };
    const node = element("div", attributes, [span("name", name), ...badges]);
    if (file) node.ariaSelected = String(item === this.#selected);
    else node.ariaExpanded = String(isOpen);
    if (item === this.#cursor) node.id = "cursor";
    node.addEventListener("click", () => this.activate(item));
    return node;
  }

  /** Whether the key is one of the tree's. */
  private press(key: string, item: Item): boolean {
    const index = this.#visible.indexOf(item);
    const isOpenFolder = !item.file && item.isOpen;
    const actions: Record<string, () => void> = {
      ArrowDown: () => this.moveTo(this.#visible[index + 1]),
      ArrowUp: () => this.moveTo(this.#visible[index - 1]),
      Home: () => this.moveTo(this.#visible[0]),
      End: () => this.moveTo(this.#visible.at(-1)),
      ArrowRight: () => (isOpenFolder ? this.moveTo(this.#visible[index + 1]) : this.activate(item)),
      ArrowLeft: () => (isOpenFolder ? this.activate(item) : this.moveTo(item.parent)),
      Enter: () => this.activate(item),
      " ": () => this.activate(item),
    };
    actions[key]?.();
    return key in actions;
  }

  private activate(item: Item): void {
    this.#cursor = item;
    if (item.file) this.open(item.file);
    else {
      item.isOpen = !item.isOpen;
      this.layOut();
    }
  }

  private moveTo(item: Item | undefined): void {
    if (!item) return;
    this.#cursor = item;
    const top = this.#visible.indexOf(item) * ITEM_PIXELS;
    const { scrollTop, clientHeight } = this.element;
    this.element.scrollTop = Math.min(Math.max(scrollTop, top + ITEM_PIXELS - clientHeight), top);
    this.draw();
  }
}
