// HIP-clang takes HCC's branch only if all that the branch needs is known to be there.
import {
  anyWordOf,
  type Branch,
  type Conditional,
  contains,
  enclosingBranches,
  type FunctionDeclaration,
  includesOf,
  isKeyword,
  isVectorType,
  itemsIn,
  memo,
  namesIn,
  namesOfClass,
  type Place,
  type Project,
  type SourceFile,
  sideOfBuiltin,
  type Token,
} from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { isDeferred } from "../../helpers/deferred.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { isInEachHipUnit } from "../../helpers/hip-units.ts";
import { isInDeviceLambda } from "../../helpers/lambdas.ts";
import { declaresAt, localsFor } from "../../helpers/locals.ts";
import { expansionsOf } from "../../helpers/macro-uses.ts";
import { declarationsOf } from "../../helpers/names.ts";
import { hasError, withDependents, wordsIn } from "../../helpers/nvcc-tests.ts";
import { GLOBAL_FUNCTIONS, GLOBAL_NAMES, STD_NAMES } from "../../helpers/standard-headers.ts";
import { tokenRuns } from "../../helpers/token-runs.ts";
import { clangMaySee } from "../../helpers/visibility.ts";
import { narrowedListsIn } from "../../host-device/helpers/narrowed-lists.ts";
import {
  constantReaderOf,
  isSharedWithPlain,
  layoutIn,
  layoutReaderOf,
  retypedNameIn,
  testsOfValues,
} from "./changed-definitions.ts";
import { HC_HEADER } from "./counterparts.ts";
import { kernelsHidingParm } from "./hidden-parameters.ts";
import { hostOnlyUseIn, mayTestPass } from "./host-bodies.ts";
import { keptKernels } from "./kept-kernels.ts";
import { isUnknownBuiltin } from "./known-builtins.ts";
import { libraryUses } from "./library-uses.ts";
import { includedOnlyBy, qualifierOf, usedOnlyBy } from "./lost-names.ts";
import { changesLinkage, kernelMadeIn, prototypeLeftBy } from "./lost-symbols.ts";
import { misfitMacroUse } from "./macro-forms.ts";
import { ANY_OF_HCC, asksForPass } from "./macro-spellings.ts";
import { markerAt } from "./markers.ts";
import { argumentsAt } from "./old-kernels.ts";
import { collidingOverload } from "./overload-pairs.ts";
import { unlikeOverrider } from "./overriders.ts";

export interface Doubt {
  readonly at: Place;
  readonly because: string;
}

/** C++'s, C's, and HIP's public ones. */
const KNOWN_HEADER =
  /^(?:\w+|(?:assert|float|limits|math|std(?:def|int|io|lib)|string|time)\.h|hip\/\w+\.h|hip\/hcc_detail\/(?:hip_(?:runtime|runtime_api|fp16|complex|vector_types)|(?:device|math)_functions)\.h)$/;
/** What clang or HIP has, or what another rule replaces. */
const KNOWN_NAME =
  /^(?:__(?:builtin|ockl|ocml|hip)_\w+|_*hip[A-Z]\w+|HIP_\w+|__(?:host|device|global|shared|constant|forceinline|noinline|launch_bounds|align|attribute|restrict|asm|volatile|inline|typeof|func|hc|cpu|HC|CPU|FILE|LINE|VA_ARGS)(?:__)?|__(?:half2?|fp16|int128|llvm_amdgcn_move_dpp)|_Pragma|restrict|dim3|u?int\d+_t|size_t|assert|printf)$/;

const KNOWN_TYPE = /^(?:half2?|u(?:char|short|int|long)|ssize_t|_Float16)$/;
const NAMES_A_SIDE = /^(?:__)?(?:device|global)(?:__)?$/;

/** Whether the word at `index` is written as a declaration's type is. */
function isTypeAt(tokens: readonly Token[], index: number): boolean {
  if (tokens[index - 3]?.text === "using" && tokens[index - 1]?.text === "=") return tokens[index + 1]?.text !== "::";
  let name = index + 1;
  while (/^(?:\*|&&?)$/.test(tokens[name]?.text ?? "")) name++;
  const { kind, text = "" } = tokens[name] ?? {};
  const startsDeclaration = /^(?:[;{}(,]|typedef|const|static|inline|extern|__\w+__|#.*|)$/s.test(
    tokens[index - 1]?.text ?? "",
  );
  return startsDeclaration && kind === "word" && !isKeyword(text) && declaresAt(tokens, name);
}

const knownWordsByFile = (): Map<SourceFile, ReadonlySet<string>> => new Map();

/** The words that clang reads in the file as it is, and the types that it declares out of the outline's sight. */
const knownWordsIn = (file: SourceFile, project: Project): ReadonlySet<string> =>
  memo(project.derive(knownWordsByFile), file, () => {
    const known = new Set<string>();
    file.tokens.forEach((token, index, tokens) => {
      if (token.kind !== "word" || known.has(token.text)) return;
      const isDeclared =
        /^(?:typename|class|struct|union|enum|using)$/.test(tokens[index - 1]?.text ?? "") ||
        (declaresAt(tokens, index) && /^[;,=)[]$/.test(tokens[index + 1]?.text ?? ""));
      if (isDeclared || clangMaySee(project, token)) known.add(token.text);
    });
    return known;
  });

/** The first name that is reserved, called or used as a type, and that neither the project nor HIP is known to have. */
function unknownNameIn(code: Place, project: Project): Token | undefined {
  const isDeclared = (token: Token): boolean =>
    localsFor(token).length > 0 ||
    isInEachHipUnit(declarationsOf(token.text, token.file, project), token.file, project);
  const hasTwin = (token: Token): boolean =>
    project.derive(libraryUses).some((use) => use.twin && use.file === token.file && contains(use, token));
  const isUnknown = (token: Token, index: number, tokens: readonly Token[]): boolean => {
    const { kind, text } = token;
    if (kind === "word" && isUnknownBuiltin(text))
      return !isDeclared(token) && !knownWordsIn(token.file, project).has(text);
    if (kind !== "word" || isKeyword(text) || KNOWN_NAME.test(text)) return false;
    const [earlier, before] = [tokens[index - 2]?.text, tokens[index - 1]?.text ?? ""];
    const isAttribute = /^__attribute/.test(tokens[index - 3]?.text ?? "");
    const isCalled = tokens[index + 1]?.text === "(" && !/^(?:\.|->)$/.test(before);
    if (!text.startsWith("__") && !token.file.directiveAt(token.start) && isTypeAt(tokens, index))
      return (
        ![GLOBAL_NAMES, STD_NAMES].some((names) => names.has(text)) &&
        !KNOWN_TYPE.test(text) &&
        !isVectorType(text) &&
        !isDeclared(token) &&
        !knownWordsIn(token.file, project).has(text)
      );
    if (isAttribute || (before === "::" && earlier === "std") || !(isCalled || text.startsWith("__"))) return false;
    return !ANY_OF_HCC.test(text) && !sideOfBuiltin(text) && !isDeclared(token) && !hasTwin(token);
  };
  return [code.file.tokensIn(code), ...macroBodiesIn(code, project)].flatMap(
    (tokens) => tokens.find(isUnknown) ?? [],
  )[0];
}

/** Whether a test of the pass, or of a macro that may stand for one, may keep the token from the host. */
const mayBeForOnePass = ({ file, start }: Place): boolean =>
  enclosingBranches(file.branchAt(start)).some(({ conditional }) => mayTestPass(conditional));

/** Whether clang compiles the place for the host, where `word` stands or is expanded. HCC did not ask for a marker. */
function isHostCode(place: Place, word: Token, project: Project): boolean {
  const { file, start } = place;
  const caller = file.functionAt(start);
  if (!caller?.body || !contains(caller.body, place) || isInDeviceLambda(place, project)) return false;
  const head = file.tokensIn({ start: caller.start, end: caller.body.start });
  const expanded = withMacroBodies(head, project);
  const mayBeMarked = expanded.some(({ text }, at) => markerAt(expanded, at) || NAMES_A_SIDE.test(text));
  const { space } = project.spaces.of(caller);
  if (space === "host-device") return !isDeferred(caller, project) && ![word, place].some(mayBeForOnePass);
  return !mayBeMarked && space === "unmarked";
}

/** The bodies of the macros that the code defines. */
const macroBodiesIn = (code: Place, { macros }: Project): (readonly Token[])[] =>
  code.file.directivesIn(code).flatMap(({ name, subject, start }) =>
    macros
      .definitionsOf(name === "define" ? subject : "")
      .filter(({ file, directive }) => file === code.file && directive.start === start)
      .map((each) => each.read().body),
  );

/** A call or assembly that only the device has, and that gets into host code, also through a macro. */
function deviceCallIn(code: Place, project: Project): Token | undefined {
  const { file } = code;
  const isForDevice = (name: string): boolean => {
    if (file.shapes(name)) return false;
    const own = project.includes.inSight(project.declarations.functionsNamed(name), file);
    if (own.length === 0) return sideOfBuiltin(name) === "device";
    return own.every((each) => project.spaces.of(each).space === "device");
  };
  const reachesHost = (token: Token, index: number, tokens: readonly Token[]): boolean => {
    const { kind, text, start } = token;
    // A macro may end in a function's name, and leave the arguments to its user.
    const isCall =
      kind === "word" &&
      !text.endsWith("__") &&
      (tokens[index + (tokens[index + 1]?.text === ")" ? 2 : 1)]?.text ?? "(") === "(" &&
      !/^(?:\.|->)$/.test(tokens[index - 1]?.text ?? "");
    const isAssembly =
      /^(?:__)?asm(?:__)?$/.test(text) &&
      /^[^;]*?["\s](?:[vs]|ds|flat|global|buffer)_\w+/.test(file.code.slice(start, start + 200));
    return (
      (isAssembly || (isCall && isForDevice(text))) &&
      expansionsOf(token, project).some((place) => isHostCode(place, token, project))
    );
  };
  return [file.tokensIn(code), ...macroBodiesIn(code, project)].flatMap((tokens) => tokens.find(reachesHost) ?? [])[0];
}

function unknownHeaderIn(code: Place, project: Project): Place | undefined {
  return includesOf(code.file).find(
    (include) =>
      contains(code, include.directive) &&
      !KNOWN_HEADER.test(include.name) &&
      !HC_HEADER.test(include.name) &&
      project.resolve(include).length === 0,
  )?.directive;
}

/** Whether it is a member of the same class, if of any, and takes as many arguments. */
function standsInFor(other: FunctionDeclaration, lost: FunctionDeclaration): boolean {
  const parameters = other.parameters.filter(({ type }) => !type.some(({ text }) => text === "hipLaunchParm"));
  const count = lost.parameters.length;
  const takesAsMany =
    other === lost ||
    parameters.some(({ isVariadic }) => isVariadic) ||
    (count <= parameters.length && parameters.slice(count).every(({ hasDefault }) => hasDefault));
  return takesAsMany && (!lost.isInClass || other.owners.at(-1)?.name === lost.owners.at(-1)?.name);
}

/** A use, outside the tests and in any configuration, of a function, type, variable or macro that only the branch declares or includes. */
function outsideUseOf(branch: Branch, tests: readonly Conditional[], project: Project): Token | undefined {
  const { file } = branch;
  const { own, ownNames, stdNames } = includedOnlyBy(branch, project);
  const isInside = (each: Place): boolean => (each.file === file ? contains(branch, each) : own.includes(each.file));
  const defines = file.directivesIn(branch.conditional).filter(({ name }) => name === "define");
  const isOnlyHere = (name: string): boolean =>
    [...declarationsOf(name, file, project), ...defines.filter(({ subject }) => subject === name)].every(isInside);
  // A namesake that is not constexpr, is explicit, takes other arguments or is another class's does not serve every call.
  const losesForm = (name: string): boolean => {
    const all = project.includes.inSight(project.declarations.functionsNamed(name), file);
    const forms: ((each: FunctionDeclaration) => boolean)[] = [
      ({ outline }) => outline.words.includes("constexpr"),
      ({ parameters }) => parameters.some(({ hasDefault }) => hasDefault),
      ({ outline }) => !outline.words.includes("explicit"),
      ...all.filter(isInside).flatMap((lost) => {
        const owner = lost.isInClass ? lost.owners.at(-1)?.name : undefined;
        // A class that goes with the branch is asked for by its own name.
        return owner && isOnlyHere(owner) ? [] : (each: FunctionDeclaration) => standsInFor(each, lost);
      }),
    ];
    return forms.some((has) => all.some(has) && all.filter(has).every(isInside));
  };
  const names = [
    ...ownNames,
    ...defines
      .filter(isInside)
      .flatMap(({ subject }) =>
        (isKeyword(subject) && subject !== "tile_static") || ANY_OF_HCC.test(subject) ? [] : subject,
      ),
    ...itemsIn(file.functions.items, branch).map(({ name }) => name),
    ...itemsIn(file.outline.classes, branch).flatMap(namesOfClass),
    ...itemsIn(file.outline.others, branch).flatMap(({ kind, names }) => (kind.startsWith("using") ? [] : names)),
  ].filter((name) => !sideOfBuiltin(name) && !KNOWN_NAME.test(name) && (isOnlyHere(name) || losesForm(name)));
  const bareNames = usedOnlyBy(branch).filter(
    (name) =>
      !GLOBAL_FUNCTIONS.has(name) &&
      !GLOBAL_NAMES.has(name) &&
      !/^(?:min|max)$/.test(name) &&
      declarationsOf(name, file, project).length === 0,
  );
  const all = new Set([...names, ...stdNames, ...bareNames]);
  if (all.size === 0) return undefined;
  const isLost = (token: Token): boolean => {
    if (names.includes(token.text)) return true;
    const qualifier = qualifierOf(token);
    if (token.file !== file) return false;
    if (qualifier) return qualifier === "std::" && stdNames.includes(token.text);
    return declarationsOf(token.text, file, project).length === 0;
  };
  const isTested = (place: Place): boolean => tests.some((test) => test.file === place.file && contains(test, place));
  return [...project.includes.includersOf(file)]
    .flatMap((path) => project.file(path) ?? [])
    .flatMap((user) => tokenRuns(user, anyWordOf(all)).flat())
    .find(
      (token) =>
        all.has(token.text) &&
        isLost(token) &&
        !isTested(token) &&
        localsFor(token).length === 0 &&
        project.view({ compiler: "hip", side: "device" }, token).sees(token) !== false &&
        expansionsOf(token, project).some((place) => !isTested(place)),
    );
}

/** An old launch of a kernel that keeps its `hipLaunchParm`, or a macro that would give clang's kernels one. */
function keptParmIn(code: Place, project: Project): Token | undefined {
  if (!code.file.text.includes("hipLaunch")) return undefined;
  const isKept = ({ text }: Token): boolean => project.derive(keptKernels).kernels.has(text);
  const staysOld = ({ text }: Token, index: number, tokens: readonly Token[]): boolean =>
    text === "hipLaunchKernel" && (argumentsAt(tokens, index + 1)[0] ?? []).some(isKept);
  const bodies = macroBodiesIn(code, project);
  const [launch] = [code.file.tokensIn(code), ...bodies].flatMap((tokens) => tokens.find(staysOld) ?? []);
  const parm = bodies.flat().find(({ text }) => text === "hipLaunchParm");
  return launch ?? (parm && project.derive(kernelsHidingParm).length > 0 ? parm : undefined);
}

/** The functions that the code's macros would give `__device__`. */
function functionsMarkedBy(code: Place, project: Project): FunctionDeclaration[] {
  const names = code.file
    .directivesIn(code)
    .flatMap(({ name, subject, text }) => (name === "define" && text.includes("__device__") ? subject : []));
  const spellings = project.macros.expandingTo(names);
  return (names.length > 0 ? project.filesWith(spellings) : [])
    .flatMap(({ functions }) => functions.items)
    .filter(({ outline }) => outline.words.some((word) => spellings.has(word)));
}

/** A call in host code of a function that has no attribute but `__device__`. */
function hostCallOf(callee: FunctionDeclaration, project: Project): Place | undefined {
  const { file, start, name, namePlace, outline } = callee;
  const head = withMacroBodies(file.tokensIn({ start, end: outline.signatureEnd }), project);
  const [word] = file.tokensIn(namePlace);
  if (!word || head.some(({ text }) => /^(?:__)?(?:host|cpu)(?:__)?$/i.test(text))) return undefined;
  return project.includes
    .inSight(allMentionsOf(project, name), file)
    .find((use) => /^\s*[(<]/.test(use.file.code.slice(use.end, use.end + 8)) && isHostCode(use, word, project));
}

function doubtIn(code: Place, project: Project): Doubt | undefined {
  const parm = keptParmIn(code, project);
  if (parm) return { at: parm, because: `HCC's branch uses ${parm.text} for a kernel that keeps its old parameter` };
  const header = unknownHeaderIn(code, project);
  if (header) return { at: header, because: "HCC's branch includes a header that clang may lack" };
  const name = unknownNameIn(code, project);
  if (name) return { at: name, because: `HCC's branch uses ${name.text}, which clang may lack` };
  const [list] = narrowedListsIn(code, project);
  if (list) return { at: list, because: "HCC's branch narrows a value in a braced list" };
  const marked = functionsMarkedBy(code, project);
  const [use] = marked.flatMap((each) => hostOnlyUseIn(each, project) ?? []);
  if (use)
    return { at: use.at, because: `HCC's branch puts a function that uses the host's ${use.name} on the device` };
  const [hostCall] = marked.flatMap((each) => hostCallOf(each, project) ?? []);
  if (hostCall) return { at: hostCall, because: "HCC's branch gives the device alone a function that host code calls" };
  const [overrider] = marked.flatMap((each) => unlikeOverrider(each, project)?.namePlace ?? []);
  if (overrider)
    return { at: overrider, because: "HCC's branch gives a virtual function other attributes than its overrider" };
  const [twin] = itemsIn(code.file.functions.items, code).flatMap((each) => collidingOverload(each, project) ?? []);
  if (twin)
    return {
      at: twin.namePlace,
      because: "HCC's branch has an overload whose lambda or type would get this one's symbol",
    };
  const call = deviceCallIn(code, project);
  return call && { at: call, because: `HCC's branch uses ${call.text} in a function that the host has too` };
}

const doubtsByHeader = (): Map<SourceFile, Doubt | undefined> => new Map();

/** In the branch, or in a header of the project's that clang would get through it. */
function doubtBehind(branch: Branch, project: Project): Doubt | undefined {
  const known = project.derive(doubtsByHeader);
  const headersIn = (code: Place): SourceFile[] =>
    includesOf(code.file)
      .filter(({ directive }) => contains(code, directive))
      .flatMap((include) => project.resolve(include))
      .filter((header) => !project.includes.includesBefore(branch.conditional, header));
  const own = doubtIn(branch, project);
  if (own) return own;
  const headers = new Set(headersIn(branch));
  for (const header of headers) {
    const whole = header.place({ start: 0, end: header.text.length });
    if (!known.has(header)) known.set(header, doubtIn(whole, project));
    const doubt = known.get(header);
    if (doubt) return doubt;
    for (const next of headersIn(whole)) headers.add(next);
  }
  return undefined;
}

/** The other conditionals that a macro from this one may decide. */
function dependentsOf(conditional: Conditional, project: Project): Conditional[] {
  const all = [conditional, ...testsOfValues(conditional, project)].flatMap((each) => withDependents(project, each));
  return [...new Set(all)].filter((each) => each.file !== conditional.file || !contains(conditional, each));
}

/** As in `#ifndef A`, or in the `#else` of tests that read no value. HCC's branch is there to supply the macro. */
const complainsOfMissingMacro = ({ condition, conditional }: Branch): boolean =>
  (condition?.text ?? "!").startsWith("!") &&
  conditional.branches.every((each) => !/\w/.test(each.condition?.text.replace(/defined\W*\w+/g, "") ?? ""));

/** Why clang may be worse off if a macro of HCC's branch leads it to another branch of this conditional. */
function doubtAboutSwitch(dependent: Conditional, tests: readonly Conditional[], project: Project): Doubt | undefined {
  const device = project.view({ compiler: "hip", side: "device" }, dependent);
  for (const branch of dependent.branches.filter(({ isDisabled }) => !isDisabled)) {
    const takes = device.takes(branch);
    if (takes !== true && hasError(branch) && !complainsOfMissingMacro(branch))
      return { at: branch.directive, because: "a macro of HCC's branch may lead clang to an error" };
    const use = takes !== false && outsideUseOf(branch, tests, project);
    if (use) return { at: use, because: `clang may lose ${use.text}, which other code uses` };
    const doubt = takes !== true && doubtBehind(branch, project);
    if (doubt) return doubt;
  }
  return undefined;
}

/** A name in HCC's branch that is declared only under tests which stay as they are, and so hide it from clang. */
export function strandedNameIn(
  { file, branches }: Conditional,
  stays: (test: Conditional) => boolean,
  project: Project,
): Doubt | undefined {
  const staysHidden = (place: Place): boolean =>
    enclosingBranches(place.file.branchAt(place.start)).some(
      (branch) => stays(branch.conditional) && !clangMaySee(project, branch),
    );
  const known = new Map<string, boolean>();
  const isLacking = (name: string): boolean => {
    if (isKeyword(name) || KNOWN_NAME.test(name) || sideOfBuiltin(name)) return false;
    const all = declarationsOf(name, file, project);
    return all.length > 0 && all.every(staysHidden);
  };
  const at = branches
    .filter((branch) => !branch.isDisabled && !clangMaySee(project, branch))
    .flatMap(wordsIn)
    .find(
      (word) =>
        word.kind === "word" &&
        memo(known, word.text, () => isLacking(word.text)) &&
        (file.directiveAt(word.start)?.name ?? "define") === "define" &&
        !staysHidden(word) &&
        localsFor(word).length === 0,
    );
  return at && { at, because: `HCC's branch uses ${at.text}, which another test goes on hiding from clang` };
}

/** What the program would lack without a branch that clang has now, though each unit compiles. */
function lostSymbolOf(branch: Branch, tests: readonly Conditional[], project: Project): Doubt | undefined {
  if (asksForPass(branch.conditional)) {
    const kernel = kernelMadeIn(branch, project);
    return kernel && { at: kernel, because: "one of clang's passes would lose this kernel" };
  }
  const prototype = prototypeLeftBy(branch, tests, project);
  return prototype && { at: prototype, because: "clang would lose the definition of this function" };
}

/** Why clang may be worse off in HCC's branch than in the one that it has. `tests` change together with this one. */
export function doubtAbout(
  conditional: Conditional,
  tests: readonly Conditional[],
  project: Project,
): Doubt | undefined {
  for (const branch of conditional.branches)
    if (clangMaySee(project, branch)) {
      const tested = branch.condition ? namesIn(branch.condition) : [];
      if (tested.includes("__HIPCC__") && !tested.some((name) => ANY_OF_HCC.test(name)))
        return { at: branch.directive, because: "clang has a branch of its own" };
      const use = outsideUseOf(branch, tests, project);
      if (use) return { at: use, because: `clang would lose ${use.text}, which other code uses` };
      const symbol = lostSymbolOf(branch, tests, project);
      if (symbol) return symbol;
    } else {
      const doubt = doubtBehind(branch, project);
      if (doubt) return doubt;
    }
  const dependents = dependentsOf(conditional, project);
  const all = [...tests, ...dependents];
  for (const dependent of dependents) {
    const doubt = doubtAboutSwitch(dependent, all, project) ?? changeBy(dependent, all, project);
    if (doubt) return doubt;
  }
  return changeBy(conditional, tests, project);
}

/** A number or a type that differs between the branches, and that other code counts on. */
function changeBy(conditional: Conditional, tests: readonly Conditional[], project: Project): Doubt | undefined {
  const layout = layoutIn(conditional);
  const isShared = isSharedWithPlain(conditional, project);
  if (layout && isShared)
    return { at: layout, because: "clang would get another type than a plain source that shares this header" };
  if (layout && asksForPass(conditional))
    return { at: layout, because: "clang's two passes would get different types" };
  if (isShared && changesLinkage(conditional))
    return { at: conditional, because: "clang would get other symbols than a plain source that shares this header" };
  const reader = constantReaderOf(conditional, tests, project);
  if (reader)
    return { at: reader, because: `clang would get another ${reader.text}, which a constant expression reads` };
  const assertion = layoutReaderOf(conditional, project);
  if (assertion) return { at: assertion, because: "clang may get another layout than this assertion expects" };
  const misfit = misfitMacroUse(conditional, tests, project);
  if (misfit) return { at: misfit, because: "clang would get a definition of this macro that may not fit here" };
  const retyped = retypedNameIn(conditional, project);
  return retyped && { at: retyped, because: "clang would get another type by this name than it has now" };
}
