// The declarations `using Base::name` in classes, also those that a macro writes.
import { type FunctionDeclaration, memo, type Place, type Project } from "../../src/unstable.ts";
import { macroAround } from "./expansion.ts";
import { findMention } from "./first-mention.ts";
import { cursorAt } from "./places.ts";

const IMPORT = /\busing\s[^;(){}=]*?::\s*(operator\b[^;]*|\w+)\s*(?:[;,]|\.\.\.|$)/gm;
const importsByFile = new WeakMap<Place["file"], readonly [string, Place][]>();

/** By name, the declarations `using Base::name` in classes and in macros. */
function memberImports({ files }: Project): Map<string, Place[]> {
  const imports = new Map<string, Place[]>();
  for (const file of files) {
    const found = memo(importsByFile, file, () =>
      [
        ...file.outline.others.filter(({ kind, scope }) => kind === "using" && scope.at(-1)?.kind === "class"),
        ...file.directives.filter(({ name, text }) => name === "define" && text.includes("using")),
      ].flatMap(({ start, end }) =>
        [...file.codeIn({ start, end }).matchAll(IMPORT)].map(([, name = ""]): [string, Place] => [
          name.replace(/\s|\.\.\./g, ""),
          file.place({ start, end }),
        ]),
      ),
    );
    for (const [name, at] of found) memo(imports, name, () => []).push(at);
  }
  return imports;
}

export function isImportedByMacro(mention: Place, { macros }: Project): boolean {
  if (mention.file.functionAt(mention.start)?.body) return false;
  const { tokens = [], index = 0 } = cursorAt(mention) ?? {};
  return macros.expandingTo(["using"]).has(macroAround(tokens, index)?.text ?? "");
}

export const importsOf = ({ name, file }: FunctionDeclaration, project: Project): readonly Place[] =>
  project.includes.inSight(project.derive(memberImports).get(name.replace(/\s/g, "")) ?? [], file);

/** Whether some class in sight has a using-declaration for the member's name. */
export const isNameImported = (member: FunctionDeclaration, project: Project): boolean =>
  importsOf(member, project).length > 0 ||
  findMention(project, member.name, member.file, isImportedByMacro) !== undefined;
