// Functions that a body declares again, as in `extern float norm(float);`. The index does not list such declarations.
import { contains, type FunctionDeclaration, memo, type Place, type Project } from "../../../src/unstable.ts";

/** Without `extern`, only the parameters tell it from a variable with an initialiser. */
const DECLARATION =
  /[;{}]\s*(?:extern\s[^;(){}=]*?\b(\w+)\s*\(|(?!return\b|else\b|do\b|new\b|throw\b|delete\b)(?:[\w:]+[\s*&]+){1,6}(\w+)\s*\((?=\s*(?:\)|(?:const|void|bool|char|short|int|long|unsigned|float|double|size_t)\b[^;(){}]*\))\s*;))/g;

const byFile = new WeakMap<Place["file"], readonly [string, Place][]>();

function declarationsIn(file: Place["file"]): [string, Place][] {
  return [...file.code.matchAll(DECLARATION)].flatMap(
    ({ 0: text, 1: external, 2: plain, index }): [string, Place][] => {
      const name = external ?? plain ?? "";
      const start = index + text.lastIndexOf(name);
      const at = file.place({ start, end: start + name.length });
      const body = file.functionAt(start)?.body;
      return body && contains(body, at) ? [[name, at]] : [];
    },
  );
}

function byName({ files }: Project): Map<string, Place[]> {
  const found = new Map<string, Place[]>();
  for (const file of files)
    for (const [name, at] of memo(byFile, file, () => declarationsIn(file))) memo(found, name, () => []).push(at);
  return found;
}

export function blockDeclarationOf(declaration: FunctionDeclaration, project: Project): Place | undefined {
  const { name, file, owners, templateParameters } = declaration;
  if (templateParameters.length > 0 || owners.some(({ kind }) => kind !== "namespace")) return undefined;
  return project.includes.inSight(project.derive(byName).get(name) ?? [], file)[0];
}
