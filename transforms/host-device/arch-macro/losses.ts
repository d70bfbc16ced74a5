// What HIP's device pass would lack once it takes the branches of CUDA's.
import {
  type Branch,
  closingBracket,
  contains,
  type Directive,
  type FunctionDeclaration,
  type Include,
  includesOf,
  isKeyword,
  itemsIn,
  looksLikeMacro,
  namesOfClass,
  type Place,
  type Project,
  sideOfBuiltin,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { mayName, withMacroBodies } from "../../helpers/expansion.ts";
import { isForHipAlone, isInEachHipUnit } from "../../helpers/hip-units.ts";
import { mayBeIncluded } from "../../helpers/includers.ts";
import { declaresAt, localsFor } from "../../helpers/locals.ts";
import { declarationsOf } from "../../helpers/names.ts";
import { hasWord } from "../../helpers/specifiers.ts";
import { GLOBAL_FUNCTIONS, GLOBAL_NAMES } from "../../helpers/standard-headers.ts";
import { statementAt } from "../../helpers/statements.ts";
import { findNearCalls, isInFunction } from "../helpers/call-names.ts";
import { operatorsAmong } from "../split-host-device/implicit-calls.ts";
import { isOnHost, wordsNamed } from "./blockers.ts";
import {
  CUDA_LIBRARY,
  foreignIncludes,
  foreignIncludesNear,
  isSeenByCuda,
  isSeenByHip,
  isUnderTestForHip,
  type SeesAfterwards,
  STANDARD,
  skipsHeader,
} from "./library-headers.ts";

const isMember = ({ file, start }: Token): boolean =>
  /(?:\.|->)\s*$/.test(file.text.slice(Math.max(start - 8, 0), start)) &&
  !file.functionAt(start)?.returnType.some((each) => each.start === start);

/** Whether nvcc's device pass compiles the word, which shows that it needs nothing from a branch for the host. */
export const isProvenByCuda = (word: Place, project: Project): boolean =>
  isSeenByCuda(word, project) && !isForHipAlone(word.file, project) && !isUnderTestForHip(word);

/** Whether the project declares the name, but only where that pass does not look. A library's namesake is not known. */
function isHidden(word: Token, project: Project, sees: SeesAfterwards): boolean {
  const { kind, text, file } = word;
  if (kind !== "word" || isKeyword(text) || (sideOfBuiltin(text) && !isMember(word))) return false;
  const near = declarationsOf(text, file, project);
  // A project may define what the compiler has built in, for other compilers.
  if (text.startsWith("__") && !near.every((each) => isSeenByCuda(each, project) && "outline" in each)) return false;
  const isOwnMember = (): boolean =>
    near.some((each) => each.file.outline.classes.some(({ body }) => contains(body, each)));
  const isSeen = (each: Place): boolean =>
    sees(each) && (each.file === file || mayBeIncluded(each.file, sees, project));
  return (
    near.length > 0 &&
    !isInEachHipUnit(near.filter(isSeen), file, project) &&
    (isMember(word) ? isOwnMember() : localsFor(word).length === 0)
  );
}

/** The namespace that a library's header is named after, as for `cooperative_groups.h` or `thrust/complex.h`. */
const namespaceOf = ({ name }: Include): string => (/[./]/.test(name) ? (/^\w+/.exec(name)?.[0] ?? "") : "std");

/** Whether the word is a library's namespace, and that pass sees none of the library's headers. */
function lacksLibrary({ text, file }: Token, project: Project, sees: SeesAfterwards): boolean {
  const headers = foreignIncludesNear(file, project).filter(({ name }) => name.includes(text));
  return headers.some((each) => namespaceOf(each) === text) && !headers.some(({ directive }) => sees(directive));
}

/** The `#include`s of CUDA's optional headers, such as `cuda_fp16.h`, whose counterpart in HIP the project never includes. */
function unmatchedHeaders(project: Project): Directive[] {
  const includes = project.files.flatMap(includesOf);
  const ofHip = [...new Set(includes.map(({ name }) => name.toLowerCase()))].filter((name) => /hip|roc/.test(name));
  return project.derive(foreignIncludes).flatMap(({ name, directive }) => {
    const library = CUDA_LIBRARY.exec(name)?.[1]?.toLowerCase();
    return library && !ofHip.some((each) => each.includes(library)) ? directive : [];
  });
}

/** The `#include`s that may declare more than the standard library and HIP's runtime do. */
const libraryHeaders = (project: Project): Directive[] =>
  project
    .derive(foreignIncludes)
    .flatMap(({ name, directive }) => (STANDARD.test(name) || name === "hip/hip_runtime.h" ? [] : directive));

const isFromLibrary = (word: Token, project: Project): boolean =>
  /half|bfloat16|fp8|^(?:make_)?cu(?:C|Float|Double|rand)|^__h|^h2?(?:exp|log|sin|cos|r?sqrt|rcp)/.test(word.text) &&
  !isMember(word) &&
  declarationsOf(word.text, word.file, project).length === 0 &&
  localsFor(word).length === 0;

/** The code of a branch, and the bodies of the macros that it defines or uses, without their parameters. */
function runsOf(gained: Place, project: Project): Token[][] {
  const { file } = gained;
  const code = file.tokensIn(gained).filter(({ kind }) => kind !== "directive");
  const defined = file
    .directivesIn(gained)
    .flatMap(({ name, tokens }) => (name === "define" ? tokens.slice(0, 1) : []));
  const inMacros = withMacroBodies([...code, ...defined], project).slice(code.length + defined.length);
  return [code, inMacros.filter((token) => project.includes.shareAUnit(token.file, file))];
}

/** Whether every function of that name has its device attribute from a macro that is empty for HIP. */
function isHostFunctionForHip(word: Token, { declarations, includes, spaces }: Project): boolean {
  const callees = includes.inSight(declarations.functionsNamed(word.text), word.file);
  const isForHost = (each: FunctionDeclaration): boolean =>
    !spaces.of(each).isActive && !each.outline.words.includes("constexpr");
  const caller = word.file.functionAt(word.start);
  return callees.length > 0 && callees.every(isForHost) && !sideOfBuiltin(word.text) && !(caller && isForHost(caller));
}

/** Whether neither the project nor the compiler declares the word, and HIP compiles no use of it so far. */
function isNewToHip(word: Token, run: readonly Token[], project: Project): boolean {
  const { text, file } = word;
  const isDeclaredHere = run.some((token, index) => token.text === text && declaresAt(run, index));
  return (
    !isKeyword(text) &&
    !/^(?:__|std$)/.test(text) &&
    !sideOfBuiltin(text) &&
    !isMember(word) &&
    !isDeclaredHere &&
    !file.functionAt(word.start)?.templateParameters.includes(text) &&
    localsFor(word).length + declarationsOf(text, file, project).length === 0 &&
    !wordsNamed([text], file, project).some((use) => isSeenByHip(use, project))
  );
}

/** A word in a newly taken branch whose declaration is, or may be, for CUDA alone. */
export function undeclaredIn(gained: Place, project: Project, sees: SeesAfterwards): Token | undefined {
  const { includes } = project;
  const lacksHeader = ({ text }: Token): boolean =>
    includes.inSight(project.derive(unmatchedHeaders), gained.file).some((include) => !sees(include)) ||
    // HIP's counterparts spell these names otherwise.
    (/^(?:make_)?cu(?:C|Float|Double|rand)/.test(text) &&
      !foreignIncludesNear(gained.file, project).some(
        ({ name, directive }) => /^cu(?:Complex|rand)/.test(name) && sees(directive),
      )) ||
    // A name such as `__hadd` or `__hiloint2double` may be the runtime's own.
    (/^__\w*(?:half|bfloat16|fp8)/.test(text) &&
      !isInEachHipUnit(
        includes.inSight(project.derive(libraryHeaders), gained.file).filter(sees),
        gained.file,
        project,
      ));
  const isHeaderSkipped = skipsHeader(gained, project, sees);
  const isLacking = (word: Token, index: number, run: readonly Token[]): boolean => {
    const [before, after] = [run[index - 1]?.text, run[index + 1]?.text];
    if (word.kind !== "word" || before === "##" || after === "##") return false;
    const mayBeCudas = isHeaderSkipped ? before !== "::" && after !== "::" : word.text.startsWith("CUDART_");
    return (
      isHidden(word, project, sees) ||
      (after === "::" && lacksLibrary(word, project, sees)) ||
      (after === "(" && isHostFunctionForHip(word, project)) ||
      (isFromLibrary(word, project) ? lacksHeader(word) : mayBeCudas && isNewToHip(word, run, project))
    );
  };
  return runsOf(gained, project)
    .map((run) => run.find((word, index) => isLacking(word, index, run) && sees(word)))
    .find(Boolean);
}

/** In a file that only HIP builds, no compiler has read the branch. Returns a name or a call there that nothing explains. */
export function staleUseIn(gained: Place, project: Project, sees: SeesAfterwards): Token | undefined {
  if (!isForHipAlone(gained.file, project)) return undefined;
  const isStale = (word: Token, index: number, run: readonly Token[]): boolean => {
    const { kind, text, file } = word;
    const [before = "", after = ""] = [run[index - 1]?.text, run[index + 1]?.text];
    if (kind !== "word" || sideOfBuiltin(text) || [before, after].some((each) => /^(?:##|::)$/.test(each)))
      return false;
    const all = declarationsOf(text, file, project);
    // The build or a standard header may define these.
    if (all.length === 0 && (looksLikeMacro(text) || GLOBAL_NAMES.has(text) || GLOBAL_FUNCTIONS.has(text)))
      return false;
    if (all.length === 0)
      return isMember(word)
        ? !/^[xyzw]$/.test(text) && !wordsNamed([text], file, project).some((use) => isSeenByHip(use, project))
        : isNewToHip(word, run, project);
    const callees = project.includes.inSight(project.declarations.functionsNamed(text), file);
    if (after !== "(" || callees.length < all.length || declaresAt(run, index) || localsFor(word).length > 0)
      return false;
    const list = run.slice(index + 2, closingBracket(run, index + 1));
    const count = list.length > 0 ? splitAtCommas(list).length : 0;
    return !callees.some(
      ({ parameters }) =>
        parameters.some(({ isVariadic }) => isVariadic) ||
        (count <= parameters.length && parameters.slice(count).every(({ hasDefault }) => hasDefault)),
    );
  };
  return runsOf(gained, project)
    .map((run) => run.find((word, index) => isStale(word, index, run) && sees(word)))
    .find(Boolean);
}

/** A jump that may pass an initialiser of the branch, or a `__shared__` variable that has one. clang refuses both. */
export function refusedInitialiserIn({ file, start, end }: Branch): Token | undefined {
  const body = file.functionAt(start)?.body;
  if (!body) return undefined;
  const tokens = file.tokensIn({ start, end });
  const isInitialised = (at: number): boolean => statementAt(tokens, at).some(({ text }) => text === "=");
  const shared = tokens.find(({ text }, at) => text === "__shared__" && isInitialised(at));
  const jump = file.tokensIn({ start: body.start, end }).find(({ text }) => text === "goto");
  const declares = ({ kind }: Token, at: number): boolean =>
    kind === "word" && /^[=[]$/.test(tokens[at + 1]?.text ?? "") && declaresAt(tokens, at) && isInitialised(at);
  return shared ?? (jump && tokens.some(declares) ? jump : undefined);
}

/** The functions, types, variables and macros that the branch declares. */
function namesDeclaredIn(branch: Branch): string[] {
  const { file } = branch;
  const { others, classes } = file.outline;
  return [
    ...itemsIn(file.functions.items, branch).map(({ name }) => name),
    ...itemsIn(others, branch).flatMap(({ names }) => names),
    ...itemsIn(classes, branch).flatMap(namesOfClass),
    ...file.directivesIn(branch).flatMap(({ name, subject }) => (name === "define" ? subject : [])),
  ];
}

/** A use, in code that CUDA's device pass does not see, of what a branch which is no longer taken declares. */
export function orphanOf(lost: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  const names = namesDeclaredIn(lost).filter((name) => !declarationsOf(name, lost.file, project).some(sees));
  return wordsNamed(names, lost.file, project).find(
    (word) => sees(word) && !isProvenByCuda(word, project) && isHidden(word, project, sees),
  );
}

/** The same for a member that a macro in the branch may declare. The outline does not list those. */
export function orphanOfMacro(lost: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  const { file } = lost;
  if (!file.outline.classes.some(({ body }) => contains(body, lost))) return undefined;
  const code = file.tokensIn(lost).filter(({ start }) => !file.functionAt(start)?.body);
  if (!code.some(({ text }) => file.shapes(text))) return undefined;
  const isBareMember = (word: Token): boolean =>
    word.kind === "word" &&
    !isKeyword(word.text) &&
    !/^(?:__|std$)|_t$/.test(word.text) &&
    word.file.functionAt(word.start)?.owners.some(({ kind }) => kind !== "namespace") === true;
  const isOrphan = (word: Token): boolean =>
    (isMember(word) || isBareMember(word)) &&
    sees(word) &&
    !isProvenByCuda(word, project) &&
    !declarationsOf(word.text, file, project).some(sees) &&
    (isMember(word) || localsFor(word).length === 0) &&
    mayName(code, word.text, project);
  return [...project.includes.unitMatesOf(file)].flatMap((path) => project.file(path)?.tokens.find(isOrphan) ?? [])[0];
}

/** A mention, in code that CUDA's device pass does not see, of a class whose bases the branch holds. */
export function orphanedHeir(lost: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  const heirs = lost.file.outline.classes.filter(({ start, body }) => contains({ start, end: body.start }, lost));
  return wordsNamed(heirs.flatMap(namesOfClass), lost.file, project).find(
    (word) => sees(word) && !isProvenByCuda(word, project),
  );
}

/** A symbol, in code that CUDA's device pass does not see, that may call an operator which only the branch declares. */
export function orphanedOperator(lost: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  const operators = itemsIn(lost.file.functions.items, lost).filter(
    (each) => /^operator\W/.test(each.name) && !project.declarations.redeclarationsOf(each).same.some(sees),
  );
  for (const declaration of operators) {
    const callBeside = ({ file, start }: Place): Token | undefined => {
      const body = file.functionAt(start)?.body;
      return (body ? file.tokensIn(body) : []).find(
        (token) => operatorsAmong([token]).has(declaration.name) && sees(token) && !isProvenByCuda(token, project),
      );
    };
    const mention = findNearCalls(declaration, project, isInFunction, (each) => callBeside(each) !== undefined);
    if (mention) return callBeside(mention);
  }
  return undefined;
}

/** A function that says `override`, and would lose the virtual function that it overrides. */
export function orphanedOverrider(lost: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  const { file } = lost;
  const overrider = itemsIn(file.functions.items, lost)
    .filter((each) => hasWord(each, ["virtual"], project))
    .map(({ name }) => project.includes.inSight(project.declarations.functionsNamed(name), file).filter(sees))
    .find((kept) => kept.length > 0 && kept.every((each) => !each.isInClass || hasWord(each, ["override"], project)))
    ?.find(({ isInClass }) => isInClass);
  return overrider?.file.tokensIn(overrider.namePlace)[0];
}

/** A use, in code that CUDA's device pass does not see, of a library whose header that branch alone includes. */
export function libraryUseWithout(lost: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  const all = foreignIncludesNear(lost.file, project);
  const isKept = (header: Include): boolean =>
    all.some(
      ({ name, directive }) =>
        name === header.name && project.includes.includes(lost.file, directive.file) && sees(directive),
    );
  const gone = all.filter(
    (each) => each.directive.file === lost.file && contains(lost, each.directive) && !isKept(each),
  );
  return wordsNamed([...new Set(gone.map(namespaceOf))], lost.file, project).find(
    (word) =>
      /^\s*::/.test(word.file.code.slice(word.end, word.end + 16)) && sees(word) && !isProvenByCuda(word, project),
  );
}

/** A launch in host code that makes the device pass instantiate a kernel. Without it, the program lacks that kernel. */
export function instantiationIn(lost: Branch, project: Project): Token | undefined {
  const launches = (place: Place): boolean =>
    withMacroBodies(place.file.tokensIn(place), project).some(({ text }) => /^(?:<<<|hipLaunchKernel\w*)$/.test(text));
  const instantiates = (each: FunctionDeclaration): boolean =>
    each.templateParameters.length > 0 &&
    (project.spaces.of(each).space === "kernel" || (each.body !== undefined && launches(each.body)));
  return lost.file
    .tokensIn(lost)
    .find(
      (word) =>
        project.includes.inSight(project.declarations.functionsNamed(word.text), lost.file).some(instantiates) &&
        isOnHost(word, project),
    );
}
