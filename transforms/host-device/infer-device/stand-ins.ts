import { BUILTIN_TYPES, type Callable, type Parameter } from "../../../src/unstable.ts";

function categoryOf({ type }: Parameter, templateParameters: readonly string[]): string | undefined {
  const words = type.map(({ text }) => text).filter((text) => text !== "const" && text !== "&");
  if (words.some((word) => templateParameters.includes(word) || word === "auto" || word.endsWith("_t")))
    return undefined;
  return words.includes("*") ? "pointer" : words.every((word) => BUILTIN_TYPES.has(word)) ? "number" : "class";
}

/** Whether an argument that is meant for `meant` may also fit `other`, so that clang would take that without a word. */
export function mayStandIn(other: Callable, meant: Callable): boolean {
  const categories = ({ declarations: [first] }: Callable): (string | undefined)[] =>
    first?.parameters.map((each) => categoryOf(each, first.templateParameters)) ?? [];
  const wanted = categories(meant);
  return categories(other).every((own, index) => !own || !wanted[index] || own === wanted[index] || own === "class");
}
