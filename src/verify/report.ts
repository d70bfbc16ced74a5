import { relative, sep } from "node:path";
import { buildCompilerName } from "../toolchain/build-compiler.ts";
import { type Attempt, regresses, type Verdict } from "./verdict.ts";
import type { UnitReport } from "./verify.ts";

const nameOf = ({ unit }: UnitReport): string => relative(process.cwd(), unit.file).split(sep).join("/");
const builderOf = ({ unit }: UnitReport): string => buildCompilerName(unit);

export function toJson(reports: readonly UnitReport[]): string {
  const units = reports.map((report) => ({
    file: nameOf(report),
    language: report.unit.language,
    regression: report.regression,
    clang: report.clang,
    build: report.build && { compiler: builderOf(report), ...report.build },
  }));
  return JSON.stringify({ version: 1, units }, null, 2);
}

const HEADINGS = ["unit", "clang", "host IR", "device IR", "nvcc", "PTX", ""];

export function toTable(reports: readonly UnitReport[]): string {
  const status = (attempt: Attempt | undefined): string => (attempt ? (attempt.compiles ? "ok" : "fails") : "new");
  const change = (verdict: Verdict | undefined): string =>
    verdict ? `${status(verdict.before)} -> ${status(verdict.after)}` : "-";
  const code = (verdict: Verdict | undefined, kind: string): string =>
    verdict?.code[kind]?.replace("lines", "same*") ?? "-";
  const rows = reports.map((report) => [
    nameOf(report),
    change(report.clang),
    code(report.clang, "host"),
    code(report.clang, "device"),
    change(report.build) + (report.build && builderOf(report) !== "nvcc" ? ` (${builderOf(report)})` : ""),
    code(report.build, "ptx"),
    report.regression ? "REGRESSION" : "",
  ]);
  const widths = HEADINGS.map((heading, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), heading.length),
  );
  const lines = [HEADINGS, ...rows].map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
  const footnote = rows.some((row) => row.includes("same*")) ? ["* but for the values of __LINE__"] : [];
  return [...lines, ...footnote].join("\n");
}

/** The first error of each unit that stopped compiling, then the totals. */
export function toSummary(reports: readonly UnitReport[]): string {
  const errors = reports.flatMap((report) =>
    Object.entries({ clang: report.clang, [builderOf(report)]: report.build }).flatMap(([compiler, verdict]) =>
      verdict && regresses(verdict) && verdict.after.error
        ? [`${compiler} now refuses ${nameOf(report)}: ${verdict.after.error}`]
        : [],
    ),
  );
  const verdicts = reports.flatMap(({ clang }) => clang ?? []);
  const accepted = (version: "before" | "after"): number => verdicts.filter((each) => each[version]?.compiles).length;
  const regressions = reports.filter(({ regression }) => regression).length;
  const totals = `clang compiles ${accepted("before")} of ${verdicts.length} units before and ${accepted("after")} after`;
  return [...errors, `${totals}; ${regressions} ${regressions === 1 ? "regression" : "regressions"}.`].join("\n");
}
