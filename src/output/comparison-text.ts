import {
  type BranchDifference,
  type Comparison,
  IMPACT_WORDS,
  isFault,
  type KernelComparison,
} from "../compare/comparison.ts";
import { memo } from "../memo.ts";
import { count, printable } from "./words.ts";

const MOST_SLOWER = 10;
const LONGEST_NAME = 70;

/** The places that each set of macros reaches. */
export function byCause(branches: readonly BranchDifference[]): Map<string, string[]> {
  const groups = new Map<string, Map<string, string[]>>();
  for (const { causes, file, line, pass } of branches)
    memo(
      memo(groups, causes.join(", "), () => new Map()),
      `${file}:${line}`,
      () => [],
    ).push(pass);
  return new Map(
    [...groups].map(([cause, places]) => [
      cause,
      [...places].map(([place, passes]) => `${place} (${passes.sort().reverse().join(", ")})`),
    ]),
  );
}

function branchLines(branches: readonly BranchDifference[]): string[] {
  const section = (title: string, some: readonly BranchDifference[], help?: string): string[] =>
    some.length === 0
      ? []
      : [
          title,
          ...[...byCause(some)].flatMap(([cause, places]) => [`  ${cause}`, ...places.map((place) => `    ${place}`)]),
          ...(help ? [`  help: ${help}`] : []),
          "",
        ];
  const faulty = new Set(branches.filter(isFault).map(({ causes }) => causes.join()));
  const matters = ({ causes, deliberate }: BranchDifference): boolean => !deliberate && faulty.has(causes.join());
  return [
    ...section(
      "Branches that can change results, by the macro that is the cause:",
      branches.filter(matters),
      "clangify migrate -p widens the tests of nvcc's own macros. Decide the others by hand.",
    ),
    ...section(
      "Branches that differ only in hints to the compiler:",
      branches.filter((each) => !matters(each) && !each.deliberate),
    ),
    ...section(
      "Branches that ask for clang on purpose:",
      branches.filter(({ deliberate }) => deliberate),
    ),
  ];
}

function kernelLines(kernels: readonly KernelComparison[]): string[] {
  const slower = kernels.filter(({ impact }) => impact === "speed");
  const shown = [...kernels.filter(isFault), ...slower.slice(0, MOST_SLOWER)];
  if (shown.length === 0) return [];
  const both = (
    { nvcc, clang }: KernelComparison,
    key: "registers" | "spillBytes" | "stackBytes" | "sharedBytes" | "largestBlock",
  ): string => `${nvcc?.[key] ?? "-"} / ${clang?.[key] ?? "-"}`;
  const rows = shown.map((kernel) => [
    kernel.name.length > LONGEST_NAME ? `${kernel.name.slice(0, LONGEST_NAME - 3)}...` : kernel.name,
    kernel.arch,
    ...(["registers", "spillBytes", "stackBytes", "sharedBytes", "largestBlock"] as const).map((key) =>
      both(kernel, key),
    ),
  ]);
  const head = ["Kernel (nvcc / clang)", "GPU", "Registers", "Spills", "Stack", "Shared", "Largest block"];
  const line = (cells: readonly string[]): string =>
    cells
      .map((cell, column) => cell.padEnd(Math.max(...[head, ...rows].map((row) => row[column]?.length ?? 0))))
      .join("  ")
      .trimEnd();
  return [
    line(head),
    ...shown.flatMap(({ differences, file }, index) => [
      line(rows[index] as string[]),
      ...differences.map(({ impact, message, help }) => `  ${file}: ${IMPACT_WORDS[impact]}: ${message}. ${help}`),
    ]),
    ...(slower.length > MOST_SLOWER
      ? [`${slower.length - MOST_SLOWER} more may cost speed: see --format json or --report.`]
      : []),
    "",
  ];
}

export function comparisonText({ branches, kernels, failures }: Comparison): string {
  const failed = failures.map(
    ({ file, compiler, error }) =>
      `${file}: ${compiler} does not compile it, so its kernels were not compared: ${error}`,
  );
  return printable([...failed, ...branchLines(branches), ...kernelLines(kernels)].map((line) => `${line}\n`).join(""));
}

export function comparisonSummary({ units, branches, kernels, failures }: Comparison): string {
  const places = new Set(branches.filter(isFault).map(({ file, line }) => `${file}:${line}`)).size;
  const slower = kernels.filter(({ impact }) => impact === "speed").length;
  return `Compared ${count(kernels.length, "kernel")} in ${units - failures.length} of ${count(units, "unit")}. Can change results or stop a launch: ${count(places, "conditional")} and ${count(kernels.filter(isFault).length, "kernel")}. May cost speed: ${count(slower, "kernel")}.`;
}
