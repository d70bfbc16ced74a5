// The conditionals that nvcc's and clang's preprocessors decide differently, and the macros that are the cause.
import { namesIn } from "../syntax/condition.ts";
import type { Branch, Conditional, SourceFile } from "../syntax/model.ts";
import { lastStartingBy } from "../text/span.ts";
import type { Preprocessed, PreprocessedPass } from "../toolchain/preprocessed.ts";

export interface Parting {
  readonly conditional: Conditional;
  /** The first branch that one takes and the other does not. */
  readonly branch: Branch;
  readonly nvcc: boolean;
  /** The branches that either takes. */
  readonly taken: readonly Branch[];
  readonly causes: readonly string[];
  readonly deliberate: boolean;
  /** No other conditional of the project is its cause. */
  readonly isRoot: boolean;
}

const NAMES_CLANG = /^(?:__clang\w*|__CUDA__|__CLANG_\w+|__llvm__|__has_(?:feature|extension|warning))$/;
const lineStarts = new WeakMap<SourceFile, number[]>();

export function lineOf(file: SourceFile, offset: number): number {
  if (!lineStarts.has(file)) lineStarts.set(file, [0, ...[...file.text.matchAll(/\n/g)].map(({ index }) => index + 1)]);
  return lastStartingBy(lineStarts.get(file) as number[], offset) + 1;
}

/** A branch that gives no code, macro or include cannot be told from one that is skipped, and need not be. */
export function isTaken(branch: Branch, { lines }: Preprocessed): boolean {
  const { file, start, end } = branch;
  const seen = lines.get(file.path) ?? [];
  return (seen[lastStartingBy(seen, lineOf(file, start)) + 1] ?? Infinity) < lineOf(file, end);
}

export function partingsIn(pass: PreprocessedPass, fileAt: (path: string) => SourceFile | undefined): Parting[] {
  const { nvcc, clang } = pass;
  const found = new Map<Conditional, Parting | undefined>();
  const testsOf = (conditional: Conditional): string[] =>
    conditional.branches.flatMap(({ condition }) => (condition ? namesIn(condition) : []));

  const partingAt = (conditional: Conditional): Parting | undefined => {
    if (found.has(conditional)) return found.get(conditional);
    found.set(conditional, undefined);
    const { branches, parent, isIncludeGuard } = conditional;
    const differing = branches.find((each) => isTaken(each, nvcc) !== isTaken(each, clang));
    const isCutOff = (around: Branch | undefined): boolean =>
      around !== undefined &&
      ((partingAt(around.conditional) && isTaken(around, nvcc) !== isTaken(around, clang)) || isCutOff(around.parent));
    if (!differing || isIncludeGuard || isCutOff(parent)) return undefined;

    const names = new Set(testsOf(conditional));
    const [causes, upstream] = [new Set<string>(), new Set<Parting>()];
    for (const name of names) {
      const [ours = [], theirs = []] = [nvcc, clang].map(({ macros }) => macros.get(name));
      const all = [...ours, ...theirs];
      const isSame =
        [...new Set(ours.map(({ text }) => text))].join() === [...new Set(theirs.map(({ text }) => text))].join();
      const origins = isSame ? [] : all.flatMap(({ path, line }) => partingsAround(fileAt(path), line));
      for (const origin of origins) upstream.add(origin);
      if (!isSame && origins.length === 0) causes.add(name);
      if (isSame) for (const { text } of all) for (const word of text.match(/[A-Za-z_]\w*/g) ?? []) names.add(word);
    }
    // Only a nested conditional differs, and gives this one all its code.
    if (causes.size + upstream.size === 0 && ![...names].some((name) => name.startsWith("__has_"))) return undefined;
    const all = [...new Set([...causes, ...[...upstream].flatMap((each) => each.causes)])];
    const branch = differing.condition ? differing : (branches[differing.index - 1] as Branch);
    const parting = {
      conditional,
      branch,
      nvcc: isTaken(differing, nvcc) === (branch === differing),
      taken: branches.filter((each) => isTaken(each, nvcc) !== isTaken(each, clang)),
      causes: all.length > 0 ? all : [...names].filter((name) => name.startsWith("__has_")),
      deliberate: [...names].some((name) => NAMES_CLANG.test(name)) || [...upstream].some((each) => each.deliberate),
      isRoot: upstream.size === 0,
    };
    found.set(conditional, parting);
    return parting;
  };
  const partingsAround = (file: SourceFile | undefined, line: number): Parting[] => {
    const holds = ({ start, end }: Conditional): boolean =>
      !!file && lineOf(file, start) < line && line < lineOf(file, end);
    return (file?.conditionals.items ?? []).filter(holds).flatMap((each) => partingAt(each) ?? []);
  };

  const shared = [...nvcc.lines.keys()].filter((path) => clang.lines.has(path));
  return shared.flatMap((path) => fileAt(path)?.conditionals.items ?? []).flatMap((each) => partingAt(each) ?? []);
}
