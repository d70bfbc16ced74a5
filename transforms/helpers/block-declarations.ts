// Functions that a body declares again, as in `extern float norm(float);`. The index does not list such declarations.
import { contains, type FunctionDeclaration, memo, type Place, type Project } from "../../src/unstable.ts";

/** Without `extern`, only the parameters tell it from a variable with an initialiser. */
const DECLARATION =
  /(?:[;{}]|^[ \t]*#.*$)\s*(?:extern\s[^;(){}=]*?\b(\w+)\s*\(|(?!return\b|else\b|do\b|new\b|throw\b|delete\b)(?:[\w:]+[\s*&]+){1,6}(\w+)\s*\((?=\s*(?:\)|(?:const|void|bool|char|short|int|long|unsigned|float|double|size_t)\b[^;(){}]*\))\s*;))/gm;

const byFile = new WeakMap<Place["file"], ReadonlyMap<string, readonly Place[]>>();

function declarationsIn(file: Place["file"]): Map<string, Place[]> {
  const found = new Map<string, Place[]>();
  for (const { 0: text, 1: external, 2: plain, index } of file.code.matchAll(DECLARATION)) {
    const name = external ?? plain ?? "";
    const start = index + text.lastIndexOf(name);
    const at = file.place({ start, end: start + name.length });
    const body = file.functionAt(start)?.body;
    if (body && contains(body, at)) memo(found, name, () => []).push(at);
  }
  return found;
}

const byName = (): Map<string, Place[]> => new Map();

export function blockDeclarationOf(declaration: FunctionDeclaration, project: Project): Place | undefined {
  const { name, file, owners, templateParameters } = declaration;
  if (templateParameters.length > 0 || owners.some(({ kind }) => kind !== "namespace")) return undefined;
  const all = memo(project.derive(byName), name, () =>
    project.filesWith([name]).flatMap((each) => memo(byFile, each, () => declarationsIn(each)).get(name) ?? []),
  );
  return project.includes.inSight(all, file)[0];
}
