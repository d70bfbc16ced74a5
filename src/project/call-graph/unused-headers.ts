// Nothing instantiates the templates of a header that no source file includes. Their types stay unknown, so following
// them costs much and settles little, and only those that show a reason are read.

import { memo } from "../../memo.ts";
import type { FunctionDeclaration, SourceFile } from "../../syntax/model.ts";
import { includesOf } from "../includes.ts";
import type { Program } from "./program.ts";

const CALLED_NAME = /\b[A-Za-z_]\w*(?=\s*(?:<[^;(){}]*>\s*)?\()/g;

export function unusedHeaders(project: Program): ReadonlySet<SourceFile> {
  const used = new Set(project.files.filter(({ isHeader }) => !isHeader));
  for (const file of used)
    for (const include of includesOf(file)) for (const header of project.resolve(include)) used.add(header);
  return new Set(project.files.filter((file) => !used.has(file)));
}

/** Gives the test of whether a text calls a name whose functions are all for the host. */
export function hostCallFinder({ declarations, spaces, macros }: Program): (text: string) => boolean {
  const implicit = macros.expandingTo(["constexpr", "consteval"]);
  const isForHost = (each: FunctionDeclaration): boolean =>
    spaces.of(each).space === "unmarked" && !each.outline.words.some((word) => implicit.has(word));
  const known = new Map<string, boolean>();
  const isHostName = (name: string): boolean =>
    memo(
      known,
      name,
      () => declarations.functionsNamed(name).length > 0 && declarations.functionsNamed(name).every(isForHost),
    );
  return (text) => text.match(CALLED_NAME)?.some(isHostName) ?? false;
}
