import { element, number, span } from "./dom.ts";
import { type ShownFile, tally } from "./selection.ts";

interface Item {
  readonly node: HTMLElement;
  readonly parent: Item | undefined;
  /** The index of its file. A folder has none. */
  readonly file?: number;
}

const isFolded = (item: Item | undefined): boolean =>
  item !== undefined && (item.node.ariaExpanded === "false" || isFolded(item.parent));

/** The files in their folders. It is one tab stop, and the arrow keys move in it. */
export class FileTree {
  readonly element = element("div", { class: "tree", role: "tree", "aria-label": "Files" });
  #items: Item[] = [];
  #tabStop: Item | undefined;
  #selected: Item | undefined;

  constructor(private readonly open: (file: number) => void) {
    const itemAt = ({ target }: Event): Item | undefined =>
      this.#items.find(({ node }) => node.contains(target as Node));
    this.element.addEventListener("click", (event) => this.activate(itemAt(event)));
    this.element.addEventListener("keydown", (event) => {
      const item = itemAt(event);
      if (item && !event.altKey && !event.metaKey && this.press(event.key, item)) event.preventDefault();
    });
  }

  show(files: readonly ShownFile[]): void {
    this.#items = [];
    const folders = new Map<string, Item>();
    files.forEach(({ file, findings }, index) => {
      const names = file.path.split("/");
      let parent: Item | undefined;
      for (let depth = 1; depth < names.length; depth++) {
        const path = names.slice(0, depth).join("/");
        parent = folders.get(path) ?? this.add(depth, parent, [span("name", names[depth - 1] ?? "")]);
        folders.set(path, parent);
      }
      const badges = Object.entries(tally(findings.values())).flatMap(([status, amount]) =>
        amount > 0 ? element("span", { class: `badge ${status}`, title: status }, [number(amount)]) : [],
      );
      this.add(names.length, parent, [span("name", names.at(-1) ?? ""), ...badges], index).node.title = file.path;
    });
    this.element.replaceChildren(
      element(
        "div",
        { role: "none" },
        this.#items.map(({ node }) => node),
      ),
    );
  }

  mark(file: number): void {
    if (this.#selected) this.#selected.node.ariaSelected = "false";
    const item = this.#items.find((each) => each.file === file);
    this.#selected = item;
    if (!item) return;
    item.node.ariaSelected = "true";
    for (let folder = item.parent; folder; folder = folder.parent) this.expand(folder, true);
    this.moveTo(item, this.element.contains(document.activeElement));
  }

  private add(level: number, parent: Item | undefined, children: readonly Node[], file?: number): Item {
    const attributes = { role: "treeitem", "aria-level": String(level), tabindex: "-1", style: `--level: ${level}` };
    const item = { node: element("div", attributes, children), parent, file };
    if (file === undefined) item.node.ariaExpanded = "true";
    this.#items.push(item);
    return item;
  }

  /** Whether the key is one of the tree's. */
  private press(key: string, item: Item): boolean {
    const visible = this.#items.filter(({ node }) => !node.hidden);
    const index = visible.indexOf(item);
    const { ariaExpanded } = item.node;
    const actions: Record<string, () => void> = {
      ArrowDown: () => this.moveTo(visible[index + 1]),
      ArrowUp: () => this.moveTo(visible[index - 1]),
      Home: () => this.moveTo(visible[0]),
      End: () => this.moveTo(visible.at(-1)),
      ArrowRight: () => (ariaExpanded === "true" ? this.moveTo(visible[index + 1]) : this.activate(item)),
      ArrowLeft: () => (ariaExpanded === "true" ? this.expand(item, false) : this.moveTo(item.parent)),
      Enter: () => this.activate(item),
      " ": () => this.activate(item),
    };
    actions[key]?.();
    return key in actions;
  }

  private activate(item: Item | undefined): void {
    this.moveTo(item);
    if (item?.file !== undefined) this.open(item.file);
    else if (item) this.expand(item, item.node.ariaExpanded === "false");
  }

  private expand(folder: Item, isExpanded: boolean): void {
    if (folder.node.ariaExpanded === String(isExpanded)) return;
    folder.node.ariaExpanded = String(isExpanded);
    for (const { node, parent } of this.#items) node.hidden = isFolded(parent);
  }

  private moveTo(item: Item | undefined, takesFocus = true): void {
    if (!item) return;
    if (this.#tabStop) this.#tabStop.node.tabIndex = -1;
    this.#tabStop = item;
    item.node.tabIndex = 0;
    if (takesFocus) item.node.focus();
    item.node.scrollIntoView({ block: "nearest" });
  }
}
