// The outline gives all namespaces that a macro such as `BEGIN(name)` opens one name, whatever its argument.
import {
  closingBracket,
  type FunctionDeclaration,
  lastStartingBy,
  memo,
  type Place,
  type SourceFile,
  spell,
} from "../../../src/unstable.ts";

/** From `start` on, the arguments of the macros whose namespaces are open. */
interface Stretch {
  readonly start: number;
  readonly end: number;
  readonly path: string;
}

const stretches = new WeakMap<SourceFile, readonly Stretch[]>();

function stretchesIn(file: SourceFile): Stretch[] {
  const { tokens } = file;
  const open: string[] = [];
  return tokens.flatMap(({ kind, text, start, end }, index) => {
    const shape = kind === "word" ? file.shapes(text) : undefined;
    if (shape?.role === "close-namespace") open.pop();
    else if (shape?.role !== "open-namespace") return [];
    else open.push(shape.takesArguments ? spell(tokens.slice(index + 2, closingBracket(tokens, index + 1))) : "");
    return { start, end, path: open.filter(Boolean).join("::") };
  });
}

function pathAt({ file, start }: Place): string {
  const all = memo(stretches, file, () => stretchesIn(file));
  return all[lastStartingBy(all, start)]?.path ?? "";
}

export function areInOtherNamespaces(first: FunctionDeclaration, second: FunctionDeclaration): boolean {
  const path = first === second ? "" : pathAt(first);
  return path !== "" && ![path, ""].includes(pathAt(second));
}
