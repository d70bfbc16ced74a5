// Learns from a toolset's own headers what its <complex> needs.
import { join } from "node:path";
import {
  type FunctionDeclaration,
  includesOf,
  namesIn,
  type SourceFile,
  type Span,
  type Token,
} from "../src/unstable.ts";
import { DEVICE_BODIES, isSuppliedByClang } from "./bodies.ts";
import { type HeaderSet, isFile, readAlone, readHeaderSet } from "./header-set.ts";
import { EXACT_SQUARE, LIBRARY_HELPERS } from "./library-helpers.ts";
import type { Gap, Named, Toolset } from "./model.ts";
import { conditionAt, gapAt, isDisabled, macroChangesIn } from "./places.ts";
import { externVariables, isHostOnly, readHeader } from "./read-header.ts";

export const TOOLSET_HEADERS: readonly string[] = ["ymath.h", "complex"];

function isExactSquare({ name, owners, returnType }: FunctionDeclaration): boolean {
  const type = returnType.map(({ text }) => text).join("");
  return (
    name === EXACT_SQUARE.name &&
    owners.at(-1)?.name === EXACT_SQUARE.namespace &&
    type.includes(EXACT_SQUARE.returnType)
  );
}

/** The first use of each name in the code that a kernel can reach. */
function namesUsedIn(complex: SourceFile): Map<string, Token> {
  const replacesSquare = complex.functions.items.some(isExactSquare);
  const isOutOfReach = ({ name, isDefinition }: FunctionDeclaration): boolean =>
    !isDefinition || /^operator ?(<<|>>)$/.test(name) || (replacesSquare && /^_Sqr_(x2|error_)/.test(name));
  const skipped: Span[] = [...complex.functions.items.filter(isOutOfReach), ...externVariables(complex)];

  const members = new Set(complex.functions.items.filter(({ isInClass }) => isInClass).map(({ name }) => name));

  const uses = new Map<string, Token>();
  const { tokens } = complex;
  for (const [at, token] of tokens.entries()) {
    const before = tokens[at - 1]?.text ?? "";
    const isMember =
      [".", "->"].includes(before) || (members.has(token.text) && !["_STD", "_CSTD", "::"].includes(before));
    if (token.kind !== "word" || uses.has(token.text) || isMember) continue;
    if (!skipped.some(({ start, end }) => start <= token.start && token.start < end)) uses.set(token.text, token);
  }
  return uses;
}

/** The includes before the first declaration. Later ones may depend on it, and so may tests of its own macros. */
function leadingIncludes(complex: SourceFile): Named[] {
  const { functions, classes } = complex.outline;
  const end = Math.min(functions.find(({ body }) => body)?.start ?? Infinity, classes[0]?.start ?? Infinity);
  const ownMacros = macroChangesIn(complex);
  return includesOf(complex)
    .filter(({ directive }) => directive.start < end && !isDisabled(directive))
    .map(({ name, directive }) => ({ name, condition: conditionAt(directive) }))
    .filter(({ condition = "" }) => !condition.split(/\W+/).some((word) => ownMacros.has(word)));
}

/** What `<complex>` uses from its other headers: the names with a device body, and the gaps. */
function otherHelpers(headers: HeaderSet, uses: ReadonlyMap<string, Token>): { helpers: Named[]; gaps: Gap[] } {
  const { root: complex, included } = headers;
  const own = new Set(complex.functions.items.filter((it) => it.isDefinition && !it.isInClass).map(({ name }) => name));
  const declarations = included.flatMap((file) => file.functions.items).filter(({ name }) => uses.has(name));
  const free = declarations.filter(({ owners }) => owners.every(({ kind }) => kind === "namespace"));
  const onDevice = new Set(free.filter((it) => !isHostOnly(it, headers)).map(({ name }) => name));
  const hostOnly = new Set(free.map(({ name }) => name).filter((name) => !onDevice.has(name)));
  const data = new Set([complex, ...included].flatMap(externVariables).map(({ name }) => name));

  const helpers: Named[] = complex.functions.items.some(isExactSquare) ? [{ name: EXACT_SQUARE.name }] : [];
  const gaps: Gap[] = [];
  for (const [name, use] of uses) {
    const isReserved = name.startsWith("_");
    if (own.has(name) || (isReserved && onDevice.has(name)) || name === EXACT_SQUARE.name) continue;
    // The C runtime's headers are in another folder, so there the call itself is all that shows.
    const isRuntimeCall =
      /_CSTD\s+$/.test(complex.text.slice(Math.max(use.start - 20, 0), use.start)) && complex.text[use.end] === "(";
    if (DEVICE_BODIES.has(name) || LIBRARY_HELPERS.has(name)) helpers.push({ name });
    else if (data.has(name)) gaps.push(gapAt(use, "warning", `${name} has no known value, and <complex> uses it`));
    else if ((hostOnly.has(name) || isRuntimeCall) && !isSuppliedByClang(name))
      gaps.push(gapAt(use, "warning", `${name} has no known device body, and <complex> uses it`));
  }
  return { helpers, gaps };
}

/** clang defines `__CUDACC__` and no version. Later toolsets ask whether there is one before they compare it. */
function comparesNvccVersion(core: SourceFile): boolean {
  const tests = core.conditionals.items.flatMap(({ branches }) => branches.flatMap(({ condition }) => condition ?? []));
  const onVersion = tests.filter((test) => namesIn(test).includes("__CUDACC_VER_MAJOR__"));
  return onVersion.length > 0 && !onVersion.some(({ text }) => /defined\W+__CUDACC_VER_MAJOR__/.test(text));
}

/** Whether `<cmath>` has overloads of its own, and not only using-declarations. A macro may write them. */
function overloadsComparisons({ tokens }: SourceFile): boolean {
  return tokens.some(({ text }, at) => text === "isgreater" && ["(", ")"].includes(tokens[at + 1]?.text ?? ""));
}

export async function readToolset(folder: string): Promise<{ toolset: Toolset; gaps: Gap[] }> {
  const headers = await readHeaderSet(join(folder, "complex"), folder);
  const uses = namesUsedIn(headers.root);
  const ymathHeaders = await readHeaderSet(join(folder, "ymath.h"), folder);
  const ymath = readHeader("ymath.h", ymathHeaders, new Set(uses.keys()));
  for (const { name } of [...ymathHeaders.root.functions, ...externVariables(ymathHeaders.root)]) uses.delete(name);
  const { helpers, gaps } = otherHelpers(headers, uses);

  const holdsFor = async (name: string, test: (file: SourceFile) => boolean): Promise<boolean> =>
    isFile(join(folder, name)) && test(await readAlone(join(folder, name)));
  const toolset = {
    ymath: ymath.header,
    includes: leadingIncludes(headers.root),
    helpers,
    takesClangForOldNvcc: await holdsFor("yvals_core.h", comparesNvccVersion),
    hasConstexprComparisons: await holdsFor("cmath", overloadsComparisons),
  };
  return { toolset, gaps: [...ymath.gaps, ...gaps] };
}
