import type { Line, ReportFinding, Row } from "../data.ts";
import { badges, card, markButtons, type Page } from "./card.ts";
import { element, span, withCode } from "./dom.ts";
import type { ShownFile } from "./selection.ts";

/** Rows are made a batch at a time, when they come near the screen. */
const BATCH_ROWS = 50;
const ROW_PIXELS = 20;
const FINDING_PIXELS = 64;

function side(line: Line | undefined, change: "" | "removed" | "added", lineNumber = line?.[0]): HTMLElement[] {
  if (!line) return [span("number absent", ""), span("absent", "")];
  const [, ...pieces] = line;
  const code = pieces.map((piece) => (typeof piece === "string" ? piece : span(piece[1], piece[0])));
  return [span(`number ${change}`, String(lineNumber)), element("code", { class: change }, code)];
}

function codeRow(row: Row, isChanged: boolean): HTMLElement {
  const left = side(row.old, typeof row.new === "number" ? "" : "removed");
  const right = typeof row.new === "number" ? side(row.old, "", row.new) : side(row.new, "added");
  const classes = `row ${!isChanged ? "single" : typeof row.new === "number" ? "same" : ""}`;
  return element("div", { class: classes }, isChanged ? [...left, ...right] : left);
}

/** One file's changes, with each finding under its line, and the chosen one's reason kept at the top. */
export class FileView {
  readonly #reason = element("div", { class: "reason" });
  readonly #waiting = new Map<Element, () => void>();
  readonly #batchOf = new Map<number, Element>();
  readonly #observer: IntersectionObserver;

  constructor(
    private readonly main: HTMLElement,
    private readonly page: Page,
  ) {
    this.#observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) if (isIntersecting) this.fill(target);
      },
      { root: main, rootMargin: "600px" },
    );
  }

  show(shown: ShownFile): void {
    this.#observer.disconnect();
    this.#waiting.clear();
    this.#batchOf.clear();
    const { file, hunks } = shown;
    const hidden = file.hunks.length - hunks.length;
    const state = file.isNew ? "new file" : file.isChanged ? "before and after" : "unchanged";
    const more =
      hidden > 0 &&
      element("a", { href: this.page.addressWith({ rule: "", status: "", text: "", file: file.path, finding: "" }) }, [
        `${hidden} more ${hidden === 1 ? "place is" : "places are"} filtered out`,
      ]);
    const rows = hunks.flatMap((hunk) => hunk.rows);
    const outside = rows.flatMap((row) => this.cardsIn(row, shown)).filter(({ index }) => !shown.findings.has(index));
    const otherRules = new Set(outside.map(({ index }) => this.page.data.findings[index]?.rule));
    const title = element("div", { class: "title" }, [
      element("h2", { class: "path" }, [file.path]),
      otherRules.size > 0 && span("tag", `with changes outside the filter: ${[...otherRules].join(", ")}`),
      more,
      span("state", state),
    ]);
    this.main.replaceChildren(element("div", { class: "top" }, [title, this.#reason]));
    const firstRows = new Set(hunks.slice(1).map((hunk) => hunk.rows[0]));
    for (let start = 0; start < rows.length; start += BATCH_ROWS) {
      const own = rows.slice(start, start + BATCH_ROWS);
      const standing = own.flatMap((row) => this.cardsIn(row, shown));
      const batch = element("div", {
        style: `height: ${own.length * ROW_PIXELS + standing.length * FINDING_PIXELS}px`,
      });
      for (const { index, isPart } of standing)
        if (!isPart || !this.#batchOf.has(index)) this.#batchOf.set(index, batch);
      this.#waiting.set(batch, () => {
        batch.removeAttribute("style");
        for (const row of own) this.addRow(batch, row, shown, firstRows.has(row));
      });
      this.main.append(batch);
      if (start === 0) this.fill(batch);
      else this.#observer.observe(batch);
    }
    this.main.scrollTop = 0;
  }

  showReason(index: number | undefined): void {
    const finding = this.page.data.findings[index ?? -1];
    const parts = finding && [
      badges(finding, this.page.data),
      element("p", {}, [element("b", {}, [finding.rule]), " ", ...withCode(finding.message)]),
      markButtons(finding, index as number, this.page) || "",
    ];
    this.#reason.replaceChildren(...(parts ?? []));
  }

  focusFinding(index: number): void {
    const batch = this.#batchOf.get(index);
    // Filling the batch above later would push the finding off its place.
    for (const each of [batch?.previousElementSibling, batch]) if (each) this.fill(each);
    const find = (selector: string): HTMLElement | null | undefined =>
      batch?.querySelector(`[data-finding="${index}"]${selector}`);
    const found = find(":not(.part)") ?? find("");
    found?.focus({ preventScroll: true });
    found?.scrollIntoView({ block: "center" });
  }

  private fill(batch: Element): void {
    this.#waiting.get(batch)?.();
    this.#waiting.delete(batch);
    this.#observer.unobserve(batch);
  }

  /** No edit is shown without the card of its change. */
  private cardsIn({ findings = [], parts = [] }: Row, shown: ShownFile): { index: number; isPart: boolean }[] {
    return [
      ...findings.map((index) => ({ index, isPart: false })),
      ...parts.map((index) => ({ index, isPart: true })),
    ].filter(({ index }) => shown.findings.has(index) || (this.page.data.findings[index] as ReportFinding).fixed);
  }

  private addRow(batch: HTMLElement, row: Row, shown: ShownFile, followsGap: boolean): void {
    const { path, isChanged } = shown.file;
    if (followsGap) batch.append(element("div", { class: "gap", role: "separator" }));
    if (row.old || row.new) batch.append(codeRow(row, isChanged));
    for (const { index, isPart } of this.cardsIn(row, shown))
      batch.append(card(index, { path, isPart, isOutside: !shown.findings.has(index) }, this.page));
  }
}
