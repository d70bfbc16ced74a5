import type { Line, Row } from "../data.ts";
import { button, element, span } from "./dom.ts";
import { type Finding, type ShownFile, statusOf } from "./selection.ts";

/** Rows are made a batch at a time, when they come near the screen. */
const BATCH_ROWS = 50;
const ROW_PIXELS = 20;
const FINDING_PIXELS = 40;

function side(line: Line | undefined, change: "" | "removed" | "added", lineNumber = line?.[0]): HTMLElement[] {
  if (!line) return [span("number absent", ""), span("absent", "")];
  const [, ...pieces] = line;
  const code = pieces.map((piece) => (typeof piece === "string" ? piece : span(piece[1], piece[0])));
  return [span(`number ${change}`, String(lineNumber)), element("code", { class: change }, code)];
}

function codeRow(row: Row, isChanged: boolean): HTMLElement {
  const left = side(row.old, typeof row.new === "number" ? "" : "removed");
  const right = typeof row.new === "number" ? side(row.old, "", row.new) : side(row.new, "added");
  return element("div", { class: isChanged ? "row" : "row single" }, isChanged ? [...left, ...right] : left);
}

/** One file's changes side by side, with each finding under its line. */
export class FileView {
  readonly element = element("main", { tabindex: "0", "aria-label": "Changes and findings" });
  readonly #waiting = new Map<Element, () => void>();
  readonly #batchOf = new Map<number, Element>();
  readonly #observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) if (isIntersecting) this.fill(target);
    },
    { root: this.element, rootMargin: "600px" },
  );

  constructor(private readonly explain: (rule: string) => void) {}

  showMessage(message: string): void {
    this.reset();
    this.element.append(element("p", { class: "empty" }, [message]));
  }

  show(shown: ShownFile): void {
    this.reset();
    const { file, hunks, findings } = shown;
    const state = file.isNew ? "new file" : file.isChanged ? "before and after" : "unchanged";
    this.element.append(element("h2", {}, [span("path", file.path), span("state", state)]));
    const rows = hunks.flatMap((hunk) => hunk.rows);
    const firstRows = new Set(hunks.slice(1).map((hunk) => hunk.rows[0]));
    for (let start = 0; start < rows.length; start += BATCH_ROWS) {
      const own = rows.slice(start, start + BATCH_ROWS);
      const standing = own.flatMap((row) => row.findings?.filter((index) => findings.has(index)) ?? []);
      const batch = element("div", {
        style: `height: ${own.length * ROW_PIXELS + standing.length * FINDING_PIXELS}px`,
      });
      for (const index of standing) this.#batchOf.set(index, batch);
      this.#waiting.set(batch, () => {
        batch.removeAttribute("style");
        for (const row of own) this.addRow(batch, row, shown, firstRows.has(row));
      });
      this.element.append(batch);
      if (start === 0) this.fill(batch);
      else this.#observer.observe(batch);
    }
    this.element.scrollTop = 0;
  }

  focusFinding(index: number): void {
    const batch = this.#batchOf.get(index);
    // Filling the batch above later would push the finding off its place.
    for (const each of [batch?.previousElementSibling, batch]) if (each) this.fill(each);
    const card = batch?.querySelector<HTMLElement>(`[data-finding="${index}"]`);
    card?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: "center" });
  }

  private reset(): void {
    this.#observer.disconnect();
    this.#waiting.clear();
    this.#batchOf.clear();
    this.element.replaceChildren();
  }

  private fill(batch: Element): void {
    this.#waiting.get(batch)?.();
    this.#waiting.delete(batch);
    this.#observer.unobserve(batch);
  }

  private addRow(batch: HTMLElement, row: Row, { file, findings }: ShownFile, followsGap: boolean): void {
    if (followsGap) batch.append(element("div", { class: "gap", role: "separator" }));
    if (row.old || row.new) batch.append(codeRow(row, file.isChanged));
    for (const index of row.findings ?? []) {
      const finding = findings.get(index);
      if (finding) batch.append(this.card(finding, index));
    }
  }

  private card(finding: Finding, index: number): HTMLElement {
    const { rule, severity, message, help, related = [], line, column } = finding;
    const status = statusOf(finding);
    const steps = related.map((step) =>
      element("li", {}, [span("where", `${step.file}:${step.line}`), ` ${step.message}`]),
    );
    return element("article", { class: `finding ${status}`, tabindex: "-1", "data-finding": String(index) }, [
      span(`badge ${status}`, status === "remaining" ? severity : status),
      element("div", {}, [
        span("message", message),
        steps.length > 0 && element("ol", {}, steps),
        help && element("p", { class: "help" }, [help]),
      ]),
      button({ class: "rule", title: "Explain this rule" }, [rule], () => this.explain(rule)),
      span("where", `${line}:${column}`),
    ]);
  }
}
