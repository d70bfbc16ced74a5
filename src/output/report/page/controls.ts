// The header, the filters and the review's buttons.
import type { ReportData, Run } from "../data.ts";
import { type Filter, isFiltered, NO_FILTER } from "./address.ts";
import { button, element, number, span } from "./dom.ts";
import type { Marks } from "./marks.ts";
import { STATUSES } from "./selection.ts";

const OUTCOMES: Record<Run["outcome"], string> = {
  "dry-run": "Dry run: no source was written",
  checked: "Check: no source was written",
  written: "The changes were written",
  compared: "Comparison: no source was written",
};

export function header({ project, target, command, outcome }: Run): HTMLElement {
  const keys = ["j k finding", "n p file", "a accept", "r reject", "e explain", "/ search"]
    .map((text) => text.split(" "))
    .map((words) =>
      element("span", {}, [...words.slice(0, -1).map((key) => element("kbd", {}, [key])), ` ${words.at(-1)}`]),
    );
  return element("header", {}, [
    element("h1", {}, [project, span("target", ` to clang, ${target.toUpperCase()}`)]),
    span("outcome", OUTCOMES[outcome]),
    element("code", { class: "command" }, [command]),
    outcome !== "compared" && element("p", { class: "keys" }, keys),
  ]);
}

const menu = (label: string, choices: readonly (readonly [value: string, text: string])[]): HTMLSelectElement =>
  element(
    "select",
    { "aria-label": label },
    choices.map(([value, text]) => element("option", { value }, [text])),
  );

export class Filters {
  readonly element: HTMLElement;
  readonly search = element("input", {
    type: "search",
    placeholder: "Path, file:line, rule or words",
    "aria-label": "Search",
  });
  readonly #rule: HTMLSelectElement;
  readonly #status = menu("Status", [
    ["", "Any status"],
    ...Object.entries(STATUSES).map(([value, [label]]) => [value, label] as const),
  ]);
  readonly #clear: HTMLButtonElement;

  constructor({ rules }: ReportData, change: (filter: Partial<Filter>) => void) {
    this.#rule = menu("Rule", [["", "All rules"], ...rules.map(({ name }) => [name, name] as const)]);
    this.#clear = button({ class: "action clear" }, ["Clear filters"], () => change(NO_FILTER));
    this.search.addEventListener("input", () => change({ text: this.search.value }));
    this.#rule.addEventListener("input", () => change({ rule: this.#rule.value }));
    this.#status.addEventListener("input", () => change({ status: this.#status.value }));
    const home = element("a", { class: "action", href: "#" }, ["Overview"]);
    this.element = element("div", { class: "filters", role: "search" }, [
      home,
      this.#clear,
      this.search,
      this.#rule,
      this.#status,
    ]);
  }

  show(filter: Filter): void {
    if (this.search.value !== filter.text) this.search.value = filter.text;
    this.#rule.value = filter.rule;
    this.#status.value = filter.status;
    this.#clear.disabled = !isFiltered(filter);
  }
}

export class ReviewPanel {
  readonly element: HTMLElement;
  readonly #progress = element("p", { class: "progress" });

  constructor(
    private readonly marks: Marks,
    { outcome, command }: Run,
    acceptShown: () => void,
  ) {
    const when = outcome === "written" ? "Restore the sources, then run" : "Run";
    this.element = element("div", { class: "review" }, [
      this.#progress,
      button(
        { class: "action accept-shown", title: "Accept every unmarked change that passes the filters" },
        ["Accept the rest"],
        acceptShown,
      ),
      button({ class: "action export" }, ["Export marks"], () => this.download()),
      element("p", { class: "help" }, [
        `${when} migrate with `,
        element("code", {}, ["--review FILE"]),
        " to make the accepted changes alone.",
        / --build\b/.test(command) && " Put -p .clangify in place of --build.",
      ]),
    ]);
    this.element.hidden = marks.changes.length === 0;
    this.update();
  }

  update(): void {
    const { changes, areKept } = this.marks;
    const amount = (verdict?: string): string =>
      number(changes.filter((each) => this.marks.of(each) === verdict).length);
    const warning = areKept ? "" : ". This browser does not keep the marks: export them before you leave";
    this.#progress.textContent = `${amount("accepted")} accepted, ${amount("rejected")} rejected, ${amount()} not yet seen${warning}`;
  }

  private download(): void {
    const href = URL.createObjectURL(new Blob([this.marks.exported()], { type: "application/json" }));
    element("a", { href, download: "clangify-review.json" }).click();
  }
}
