// `__cluster_dims__` and `__maxnreg__`, which kernel-directives.h turns into annotations.
import { memo } from "../../memo.ts";
import { packageFile } from "../../package.ts";

export const DIRECTIVES_HEADER = packageFile("dist/src/build/stand-in/kernel-directives.h");

export const lacksDirectives = (ptx: string): boolean => ptx.includes("clangify_directive");

/** The kernel, the annotation's text and its arguments. Before clang 17, each may stand in a cast. */
const ANNOTATION = /@"?([\w$]+)"?[^@{}]*(@\.str[\w.]*)[^@{}]*@\.str[^@{}]*(@\.args[\w.]*)/g;

function directivesIn(ir: string): Map<string, Set<string>> {
  const constants = new Map(
    [...ir.matchAll(/^(@\.[\w.]+) = (.*"llvm\.metadata".*)/gm)].map(([, name, text]) => [name, text]),
  );
  const annotations = /^@llvm\.global\.annotations = (.*)/m.exec(ir)?.[1] ?? "";
  const found = new Map<string, Set<string>>();
  for (const [, kernel = "", text, args] of annotations.matchAll(ANNOTATION)) {
    const name = /c"(\w+)\\00"/.exec(constants.get(text) ?? "")?.[1];
    const rest = constants.get(args)?.split("clangify_directive")[1];
    if (rest === undefined) continue;
    const values = [...rest.matchAll(/\bi\d+ (\d+)/g)].map(([, value]) => value);
    const own = memo(found, kernel, () => new Set());
    if (name === "maxnreg") own.add(`.maxnreg ${values[0]}`);
    else own.add(".explicitcluster");
    if (name !== "maxnreg" && values.length > 0) own.add(`.${name} ${[...values, 1, 1].slice(0, 3).join(", ")}`);
  }
  return found;
}

/** `ir` is of the same pass. */
export function withDirectives(ptx: string, ir: string): string {
  const directives = directivesIn(ir);
  return ptx.replace(/\.entry ([\w$]+)\([^{;]*(?=\n\{)/g, (head, kernel) =>
    [head, ...(directives.get(kernel) ?? [])].join("\n"),
  );
}
