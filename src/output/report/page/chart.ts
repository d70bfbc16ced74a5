import type { ReportData } from "../data.ts";
import { addressOf } from "./address.ts";
import { changeWord } from "./card.ts";
import { count, element, number, span } from "./dom.ts";
import { tally } from "./selection.ts";

export const bar = (parts: readonly (readonly [classes: string, amount: number])[], longest: number): HTMLElement =>
  element(
    "span",
    { class: "bar" },
    parts.map(
      ([classes, amount]) =>
        amount > 0 && element("span", { class: classes, style: `width: ${(100 * amount) / longest}%` }),
    ),
  );

/** A row for each rule, ranked by what is still open. Its changes have a scale of their own, or they would dwarf that. */
export function ruleChart(data: ReportData): HTMLElement {
  const rows = data.rules
    .map(({ name }) => ({ name, ...tally(data.findings.filter(({ rule }) => rule === name)) }))
    .sort((a, b) => b.remaining - a.remaining || b.note - a.note || b.fixed - a.fixed);
  const longest = (amountOf: (row: (typeof rows)[number]) => number): number => Math.max(1, ...rows.map(amountOf));
  const scales = {
    remaining: longest(({ remaining }) => remaining),
    note: longest(({ note }) => note),
    fixed: longest(({ fixed }) => fixed),
  };
  const head = ["Rule", "Needs a person", "Notes", `Changes ${changeWord(data)}`].map((title) =>
    element("th", { scope: "col" }, [title]),
  );
  return element("table", { class: "chart" }, [
    element("tr", {}, head),
    ...rows.map((row) =>
      element("tr", {}, [
        element("th", { scope: "row" }, [element("a", { href: addressOf({ rule: row.name }) }, [row.name])]),
        ...(["remaining", "note", "fixed"] as const).map((status) =>
          element("td", {}, [
            row[status] > 0 &&
              element(
                "a",
                { class: "measure", href: addressOf({ rule: row.name, status }), title: count(row[status], "finding") },
                [span("total", number(row[status])), bar([[status, row[status]]], scales[status])],
              ),
          ]),
        ),
      ]),
    ),
  ]);
}
