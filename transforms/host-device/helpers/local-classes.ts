// The classes that function bodies define. The index does not list them.
import { closingBracket, contains, memo, type Place, type SourceFile } from "../../../src/unstable.ts";

export interface LocalClass {
  readonly body: Place;
  readonly hasBases: boolean;
}

/** Such as `alignas(16)`. */
const ATTRIBUTE = String.raw`\s*(?:\w+\s*\((?:[^(){};]|\((?:[^(){};]|\([^(){};]*\))*\))*\)|\[\[[^\]]*\]\])`;
const HEAD = new RegExp(
  String.raw`(?<!\benum\s+)\b(?:struct|class|union)\b(?:${ATTRIBUTE})*[\w\s]*(:(?!:)[^;{}]*)?\{`,
  "g",
);
const byFile = new WeakMap<SourceFile, readonly LocalClass[]>();

function findIn(file: SourceFile): LocalClass[] {
  return [...file.code.matchAll(HEAD)].flatMap(({ 0: head, 1: bases, index }) => {
    const start = index + head.length - 1;
    const around = file.functionAt(index)?.body;
    if (!around || !contains(around, { start: index, end: start })) return [];
    const tokens = file.tokensIn({ start, end: around.end });
    const end = tokens[closingBracket(tokens, 0)]?.end ?? around.end;
    return { body: file.place({ start, end }), hasBases: bases !== undefined };
  });
}

export const localClassesIn = (file: SourceFile): readonly LocalClass[] => memo(byFile, file, () => findIn(file));
