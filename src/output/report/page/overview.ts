// The first view: whether the project builds, what needs a person, which changes need care, and what compare found.
import type { BuildResult, Dated, ReportData, ReportFinding } from "../data.ts";
import { addressOf } from "./address.ts";
import { badges, changeWord } from "./card.ts";
import { ruleChart } from "./chart.ts";
import { comparisonView } from "./comparison-view.ts";
import { type Child, count, element, firstOf, number, span, withCode } from "./dom.ts";
import { statusOf } from "./selection.ts";

const section = (title: string, children: readonly Child[]): HTMLElement =>
  element("section", {}, [element("h2", {}, [title]), ...children]);
const paragraph = (text: string, classes = ""): HTMLElement => element("p", { class: classes }, withCode(text));

function age({ time, isOutOfDate }: Dated<unknown>): HTMLElement {
  const when = `As of ${time.slice(0, 16).replace("T", " ")} UTC.`;
  return isOutOfDate
    ? paragraph(`${when} Out of date: the sources differ from those that it saw.`, "warning")
    : paragraph(when, "help");
}

function compiling({ units }: ReportData): Child[] {
  if (!units) return [paragraph("Not checked whether the units compile: run with `--build COMMAND` or `-p`.", "help")];
  const others = units.filter(({ state }) => state !== "compiles");
  const stateOf = {
    compiles: ["fixed", "compiles"],
    "hides-code": ["note", "compiles only with code hidden"],
    fails: ["remaining", "fails"],
  } as const;
  const inOrder = [...others, ...units.filter(({ state }) => state === "compiles")];
  return [
    paragraph(
      `With the changes, clang compiles ${number(units.length - others.length)} of ${count(units.length, "unit")}.`,
      "answer",
    ),
    firstOf(inOrder, Math.min(Math.max(others.length, 3), 10), element("ul"), ({ path, state }) =>
      element("li", {}, [span(`badge ${stateOf[state][0]}`, stateOf[state][1]), " ", span("where", path)]),
    ),
  ];
}

function linking(build: Dated<BuildResult> | undefined): Child[] {
  if (!build)
    return [
      paragraph(
        "Not checked whether they link: run `clangify build -- COMMAND` after `--build`, then make the report again.",
        "help",
      ),
    ];
  const { linked, faults } = build.result;
  return [
    paragraph(faults.length > 0 ? "The build with clang has faults." : "The build with clang succeeds.", "answer"),
    element("ul", {}, [
      ...faults.map((fault) => element("li", {}, [span("badge remaining", "fault"), ` ${fault}`])),
      ...linked.map(({ path, kernels, architectures }) =>
        element("li", {}, [
          span("badge fixed", "linked"),
          " ",
          span("where", path),
          ` has ${count(kernels, "kernel")} for ${architectures.join(", ")}`,
        ]),
      ),
    ]),
    age(build),
  ];
}

function needingAPerson(data: ReportData): Child[] {
  const weight = ({ blocks = [], severity }: ReportFinding): number => 2 * blocks.length + Number(severity === "error");
  const open = [...data.findings.entries()]
    .filter(([, each]) => statusOf(each) === "remaining")
    .sort(([, a], [, b]) => weight(b) - weight(a));
  return [
    paragraph(open.length > 0 ? `${count(open.length, "finding")}, the most blocking first.` : "Nothing.", "answer"),
    firstOf(open, 8, element("ul", { class: "open" }), ([index, finding]) =>
      element("li", {}, [
        badges(finding, data),
        " ",
        element("a", { class: "where", href: addressOf({ file: finding.file, finding: String(index) }) }, [
          `${finding.file}:${finding.line}`,
        ]),
        " ",
        ...withCode(finding.message),
      ]),
    ),
  ];
}

function changing(data: ReportData): Child[] {
  const changes = data.findings.filter(({ fixed }) => fixed);
  const amount = (test: (finding: ReportFinding) => unknown): number => changes.filter(test).length;
  const [unsafe, style] = [amount(({ safety }) => safety === "unsafe"), amount(({ isStyle }) => isStyle)];
  const withheld = data.findings.filter(({ fixed, safety }) => !fixed && safety === "unsafe").length;
  const line = (status: string, total: number, text: string): Child =>
    total > 0 && element("li", {}, [element("a", { href: addressOf({ status }) }, [`${number(total)} ${text}`])]);
  const files = count(data.files.filter(({ isChanged }) => isChanged).length, "file");
  return [
    paragraph(
      `${count(changes.length, "change")} ${changeWord(data)}, in ${files} of ${number(data.filesRead)}. ${unsafe > 0 ? "" : "None is marked unsafe."}`,
      "answer",
    ),
    element("ul", {}, [
      line("unsafe", unsafe, "unsafe: review with care"),
      line("style", style, "only style: --minimal leaves them out"),
      line("unsafe", withheld, "unsafe and not made: --unsafe-fixes makes them"),
    ]),
  ];
}

export function overview(data: ReportData): HTMLElement {
  const { build, comparison, outcome } = data.run;
  const compared = section(
    "nvcc against clang",
    comparison
      ? [age(comparison), ...comparisonView(comparison.result)]
      : [paragraph("Not compared: run `clangify compare`, and give its JSON to `--comparison`.", "help")],
  );
  const sections =
    outcome === "compared"
      ? [compared, section("Build", linking(build))]
      : [
          section("Build", [...compiling(data), ...linking(build)]),
          section("Needs a person", needingAPerson(data)),
          section("Changes", changing(data)),
          data.rules.length > 0 && section("By rule", [ruleChart(data)]),
          compared,
        ];
  return element("div", { class: "overview" }, sections);
}
