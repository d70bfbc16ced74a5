import type { ReportData } from "../data.ts";
import { button, element, number, span } from "./dom.ts";
import { tally } from "./selection.ts";

/** A bar for each rule, longest first. Pressing one filters by its rule. */
export class Chart {
  readonly element: HTMLElement;
  readonly #bars = new Map<string, HTMLElement>();

  constructor({ rules, findings }: ReportData, choose: (rule: string) => void) {
    const rows = rules
      .map(({ name }) => {
        const own = findings.filter(({ rule }) => rule === name);
        return { name, total: own.length, counts: tally(own) };
      })
      .sort((a, b) => b.total - a.total);
    const longest = rows[0]?.total ?? 1;

    for (const { name, total, counts } of rows) {
      const label = `${name}: ${counts.fixed} fixed, ${counts.remaining} remaining, ${counts.note} notes`;
      const parts = Object.entries(counts).map(
        ([status, amount]) =>
          amount > 0 && element("span", { class: status, style: `width: ${(100 * amount) / longest}%` }),
      );
      const bar = button(
        { "aria-label": label, title: label, "aria-pressed": "false" },
        [span("name", name), element("span", { class: "bar" }, parts), span("total", number(total))],
        () => choose(bar.ariaPressed === "true" ? "" : name),
      );
      this.#bars.set(name, bar);
    }
    this.element = element("div", { class: "chart", role: "group", "aria-label": "Findings by rule" }, [
      ...this.#bars.values(),
    ]);
  }

  mark(rule: string): void {
    for (const [name, bar] of this.#bars) bar.ariaPressed = String(name === rule);
  }
}
