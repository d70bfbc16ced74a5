// The configurations that differ from the build's in macros which the code tests, in the GPU or in the C++ standard.
import { memo } from "../memo.ts";
import type { MacroDefinition } from "../project/macro-definition.ts";
import type { Project } from "../project/project.ts";
import type { SourceFile } from "../syntax/model.ts";
import { archValue, KNOWN_GPUS } from "../toolchain/architectures.ts";
import { macrosOf } from "../toolchain/macro-flags.ts";
import type { Unit } from "../toolchain/unit.ts";
import { Coverage } from "./coverage.ts";
import { jointSettings } from "./joint-settings.ts";
import { GPU_MACRO, isSetByOption, otherValue, type Setting, type Test, testsIn } from "./macro-tests.ts";

export interface Configuration {
  readonly unit: Unit;
  readonly settings: readonly Setting[];
}

export const STANDARD_FLAG = /^--?std=(c|gnu)\+\+(\w+)$/;
const STANDARDS = new Map([
  ["11", 201103],
  ["14", 201402],
  ["17", 201703],
  ["20", 202002],
]);

function flagFor({ macro, value }: Setting): string {
  if (isSetByOption(macro)) return `${macro === GPU_MACRO ? "-arch" : "-std"}=${value}`;
  return value === undefined ? `-U${macro}` : `-D${macro}=${value}`;
}

export const flagOf = ({ settings }: Configuration): string => settings.map(flagFor).join(" ");

/** The nearest GPU that gives the test an outcome which none of the unit's does. */
function otherGpu({ asks }: Test, { language, command, architectures }: Unit): { value: string } | undefined {
  if (typeof asks === "string" || language !== "cuda" || command.driver !== "nvcc") return undefined;
  const holds = (gpu: string): boolean =>
    typeof asks === "number" ? archValue(gpu) === asks : archValue(gpu) >= asks.atLeast;
  const outcomes = new Set(architectures.filter((name) => name !== "native").map(holds));
  if (outcomes.size !== 1) return undefined;
  const others = KNOWN_GPUS.filter((gpu) => !outcomes.has(holds(gpu)));
  const value = outcomes.has(true) ? others.at(-1) : others[0];
  return value === undefined ? undefined : { value };
}

/** The nearest standard that gives the test the other outcome. */
function otherStandard({ asks }: Test, { flags }: Unit): { value: string } | undefined {
  if (typeof asks !== "object" || flags.at(-1) === "c") return undefined;
  const [, dialect = "c", year = "17"] =
    STANDARD_FLAG.exec(flags.findLast((flag) => STANDARD_FLAG.test(flag)) ?? "") ?? [];
  const holds = (each: string): boolean => (STANDARDS.get(each) ?? (/^2/.test(each) ? 202002 : 0)) >= asks.atLeast;
  const others = [...STANDARDS.keys()].filter((each) => holds(each) !== holds(year));
  const other = holds(year) ? others.at(-1) : others[0];
  return other === undefined ? undefined : { value: `${dialect}++${other}` };
}

/**
 * For each such macro, enough units to read all the edited files that it can affect. Every macro gets one unit before
 * any gets a second, and those that an edited file tests come first.
 */
export function otherConfigurations(
  project: Project,
  readers: ReadonlyMap<Unit, ReadonlySet<string>>,
  /** The edited files, with their original texts. */
  edited: ReadonlyMap<string, string>,
): Configuration[] {
  const includers = [...edited.keys()].flatMap((path) => {
    const file = project.file(path);
    return file ? { path, paths: project.includes.includersOf(file) } : [];
  });
  // The graph also has the headers that only another configuration includes.
  const units = [...readers]
    .map(([unit, files]) => ({
      unit,
      files,
      changed: includers.filter(({ path, paths }) => files.has(path) || paths.has(unit.file)).map(({ path }) => path),
    }))
    .filter(({ changed }) => changed.length > 0)
    .sort((a, b) => b.changed.length - a.changed.length || a.files.size - b.files.size);

  // A test that a change wrote is no choice of the build's.
  const originalTestsIn = (file: SourceFile): Test[] =>
    testsIn(file).filter(({ macro, written = macro }) => edited.get(file.path)?.includes(written) ?? true);
  const tests = new Map<SourceFile, Test[]>();
  const joint = new Map<string, Setting[][]>();
  const coverage = new Coverage();
  const ranked: [rank: number, Configuration][] = [];
  for (const { unit, files, changed } of units) {
    const macros = macrosOf(unit.command);
    const macrosKey = JSON.stringify([...macros]);
    const read = new Set([...changed, ...files]);
    const definitionsOf = (macro: string): MacroDefinition[] =>
      project.macros.definitionsOf(macro).filter((each) => read.has(each.file.path));
    const add = (settings: readonly Setting[], rank: number): void => {
      const configuration = { unit, settings };
      const earlier = coverage.choose(flagOf(configuration), changed);
      if (earlier !== undefined) ranked.push([3 * earlier + rank, configuration]);
    };
    for (const file of [...read].flatMap((path) => project.file(path) ?? [])) {
      const original = edited.get(file.path);
      for (const test of memo(tests, file, () => originalTestsIn(file))) {
        const { macro } = test;
        if (isSetByOption(macro) && original === undefined) continue;
        const byOption = macro === GPU_MACRO ? otherGpu : otherStandard;
        const other = isSetByOption(macro)
          ? byOption(test, unit)
          : otherValue(test, macros.get(macro), definitionsOf(macro));
        if (other) add([{ macro, ...other }], original === undefined || isSetByOption(macro) ? 2 : 0);
      }
      if (original !== undefined)
        for (const settings of memo(joint, `${file.path} ${macrosKey}`, () =>
          jointSettings(file, macros, definitionsOf),
        ))
          if (settings.every(({ macro }) => original.includes(macro))) add(settings, 1);
    }
  }
  return ranked.sort(([a], [b]) => a - b).map(([, configuration]) => configuration);
}
