import type { ReportData, ReportFinding } from "../data.ts";
import type { View } from "./address.ts";
import { button, element, span, withCode } from "./dom.ts";
import type { Marks, Verdict } from "./marks.ts";
import { statusOf } from "./selection.ts";

/** What the parts of the page share. */
export interface Page {
  readonly data: ReportData;
  readonly marks: Marks;
  /** The address of the current view with these parts changed. */
  addressWith(change: Partial<View>): string;
  explain(rule: string): void;
  toggle(finding: ReportFinding, verdict: Verdict): void;
}

export const changeWord = ({ run }: ReportData): string => (run.outcome === "written" ? "written" : "proposed");

export function badges(finding: ReportFinding, data: ReportData): HTMLElement {
  const status = statusOf(finding);
  return element("span", { class: "badges" }, [
    span(`badge ${status}`, status === "fixed" ? changeWord(data) : finding.severity),
    finding.safety && span(`tag ${finding.safety}`, finding.safety),
    finding.hidesCode && span("tag unsafe", "hides code"),
    finding.isStyle && span("tag", "only style"),
  ]);
}

export function markButtons(finding: ReportFinding, index: number, page: Page): HTMLElement | false {
  const choice = (verdict: Verdict, label: string, title: string): HTMLElement =>
    button(
      {
        class: "action",
        title,
        "data-verdict": verdict,
        "data-of": String(index),
        "aria-pressed": String(page.marks.of(finding) === verdict),
      },
      [label],
      () => page.toggle(finding, verdict),
    );
  return (
    finding.fixed &&
    element("span", { class: "verdicts" }, [
      choice("accepted", "Accept", "Seen and accepted (a)"),
      choice("rejected", "Reject", "Rejected (r)"),
    ])
  );
}

export interface CardPlace {
  readonly path: string;
  /** The change edits this hunk, but its finding stands somewhere else. */
  readonly isPart: boolean;
  /** The filter leaves it out, but it edits lines that are shown. */
  readonly isOutside: boolean;
}

export function card(index: number, { path, isPart, isOutside }: CardPlace, page: Page): HTMLElement {
  const finding = page.data.findings[index] as ReportFinding;
  const { rule, message, help, related = [], elsewhere = [], file, line, column } = finding;
  const linkTo = (place: { file: string; line: number }, text = `${place.file}:${place.line}`): HTMLElement =>
    element(
      "a",
      {
        class: "where",
        href: page.addressWith({
          file: place.file,
          finding: String(index),
          ...(isOutside && { rule: "", status: "", text: "" }),
        }),
      },
      [text],
    );
  const others = [finding, ...elsewhere].filter((place) => place.file !== path || (isPart && place === finding));
  const steps = related.map((step) =>
    element("li", {}, [span("where", `${step.file}:${step.line}`), " ", ...withCode(step.message)]),
  );
  const classes = ["finding", statusOf(finding), isPart && "part", isOutside && "outside"].filter(Boolean).join(" ");
  return element("article", { class: classes, tabindex: "-1", "data-finding": String(index) }, [
    element("div", { class: "head" }, [
      badges(finding, page.data),
      isOutside && span("tag", "outside the filter"),
      button({ class: "rule", title: "Explain this rule" }, [rule], () => page.explain(rule)),
      !isPart && linkTo({ file, line }, `${line}:${column}`),
      markButtons(finding, index, page),
    ]),
    element("p", { class: "message" }, withCode(message)),
    !isPart && steps.length > 0 && element("ol", {}, steps),
    help && element("p", { class: "help" }, withCode(help)),
    others.length > 0 &&
      element("p", { class: "others" }, [
        isPart ? "Part of the change at " : "This change also edits ",
        ...others.flatMap((place) => [linkTo(place), " "]),
      ]),
  ]);
}
