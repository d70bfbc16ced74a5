import { type Comparison, IMPACT_WORDS, isFault, type KernelComparison } from "../../../compare/comparison.ts";
import { byCause, comparisonSummary } from "../../comparison-text.ts";
import { bar } from "./chart.ts";
import { type Child, element, firstOf, number, span } from "./dom.ts";

const FIGURES = [
  ["registers", "Registers"],
  ["spillBytes", "Spills"],
  ["stackBytes", "Stack"],
  ["sharedBytes", "Shared"],
  ["instructions", "Instructions"],
  ["largestBlock", "Largest block"],
] as const;

/** Two bars for each figure of each kernel, with one scale for a column. */
function kernelChart(kernels: readonly KernelComparison[]): HTMLElement {
  const scales = FIGURES.map(([key]) =>
    kernels.reduce((most, { nvcc, clang }) => Math.max(most, nvcc?.[key] ?? 0, clang?.[key] ?? 0), 1),
  );
  const rowsOf = (kernel: KernelComparison): HTMLElement =>
    element("tbody", {}, [
      element("tr", {}, [
        element("th", { colspan: "7", scope: "rowgroup" }, [
          element("code", {}, [kernel.name]),
          span("where", ` ${kernel.file}, ${kernel.arch}`),
          ...kernel.differences.map(({ impact, message, help }) =>
            element("p", {}, [
              span(`badge ${isFault({ impact }) ? "remaining" : "note"}`, IMPACT_WORDS[impact]),
              ` ${message}. `,
              span("help", help),
            ]),
          ),
        ]),
      ]),
      ...(["nvcc", "clang"] as const).map((compiler) =>
        element("tr", {}, [
          element("th", { scope: "row" }, [compiler]),
          ...FIGURES.map(([key], column) => {
            const amount = kernel[compiler]?.[key];
            const measure =
              amount === undefined
                ? ["none"]
                : [span("total", number(amount)), bar([[compiler, amount]], scales[column] as number)];
            return element("td", {}, [element("span", { class: "measure" }, measure)]);
          }),
        ]),
      ),
    ]);
  const head = ["Compiler", ...FIGURES.map(([, title]) => title)].map((title) =>
    element("th", { scope: "col" }, [title]),
  );
  return firstOf(
    kernels,
    30,
    element("table", { class: "chart kernels" }, [element("thead", {}, [element("tr", {}, head)])]),
    rowsOf,
  );
}

export function comparisonView(comparison: Comparison): Child[] {
  const { branches, kernels, failures } = comparison;
  const causes = (title: string, some: Comparison["branches"]): Child[] =>
    some.length === 0
      ? []
      : [
          element("h3", {}, [title]),
          firstOf([...byCause(some)], 10, element("ul"), ([cause, places]) =>
            element("li", {}, [element("code", {}, [cause]), `: ${places.join(", ")}`]),
          ),
        ];
  return [
    element("p", {}, [comparisonSummary(comparison)]),
    failures.length > 0 &&
      firstOf(failures, 10, element("ul"), ({ file, compiler, error }) =>
        element("li", {}, [`${compiler} does not compile ${file}: ${error}`]),
      ),
    ...causes("Branches that can change results", branches.filter(isFault)),
    ...causes(
      "Branches that differ on purpose, or with no effect of their own",
      branches.filter((each) => !isFault(each)),
    ),
    ...(kernels.length > 0 ? [element("h3", {}, ["Kernels"]), kernelChart(kernels)] : []),
  ];
}
