// HIP-clang takes HCC's branch only if all that the branch needs is known to be there.
import {
  type Branch,
  type Conditional,
  contains,
  includesOf,
  isKeyword,
  itemsIn,
  namesIn,
  type Place,
  type Project,
  sideOfBuiltin,
  type Token,
} from "../../../src/unstable.ts";
import { localsFor } from "../../helpers/locals.ts";
import { tokenRuns } from "../../helpers/token-runs.ts";
import { clangMaySee } from "../../helpers/visibility.ts";
import { HC_HEADER } from "./counterparts.ts";
import { libraryUses } from "./library-uses.ts";
import { ANY_OF_HCC } from "./macro-spellings.ts";
import { markerAt } from "./markers.ts";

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

/** The first name that is reserved or called, and that neither the project nor HIP is known to have. */
function unknownNameIn(branch: Branch, project: Project): Token | undefined {
  const { declarations, macros } = project;
  const isDeclared = (token: Token): boolean =>
    [
      declarations.functionsNamed(token.text),
      declarations.classesNamed(token.text),
      declarations.othersNamed(token.text),
      macros.definitionsOf(token.text),
      localsFor(token),
    ].some(({ length }) => length > 0);
  const hasTwin = (token: Token): boolean =>
    project.derive(libraryUses).some((use) => use.twin && use.file === token.file && contains(use, token));
  const isUnknown = (token: Token, index: number, tokens: readonly Token[]): boolean => {
    const { kind, text } = token;
    if (kind !== "word" || !contains(branch, token) || isKeyword(text) || KNOWN_NAME.test(text)) return false;
    const [earlier, before] = [tokens[index - 2]?.text, tokens[index - 1]?.text ?? ""];
    const isAttribute = /^__attribute/.test(tokens[index - 3]?.text ?? "");
    const isCalled = tokens[index + 1]?.text === "(" && !/^(?:\.|->)$/.test(before);
    if (isAttribute || (before === "::" && earlier === "std") || !(isCalled || text.startsWith("__"))) return false;
    return !ANY_OF_HCC.test(text) && !sideOfBuiltin(text) && !isDeclared(token) && !hasTwin(token);
  };
  return tokenRuns(branch.file, /\w/).flatMap((tokens) => tokens.find(isUnknown) ?? [])[0];
}

/** A call that only the device has, in a function that clang takes for the host's. HCC did not ask for a marker. */
function deviceCallIn(branch: Branch, project: Project): Token | undefined {
  const { file } = branch;
  return file.tokensIn(branch).find((token, index, tokens) => {
    const { text, start } = token;
    const isForDevice = sideOfBuiltin(text) === "device" || text.startsWith("__builtin_amdgcn_");
    const caller = isForDevice && tokens[index + 1]?.text === "(" ? file.functionAt(start) : undefined;
    if (!caller?.body || !contains(caller.body, token) || caller.lambdas.some((each) => contains(each, token)))
      return false;
    const head = file.tokensIn({ start: caller.start, end: caller.body.start });
    const mayBeMarked = head.some(
      (each, at) => markerAt(head, at) || each.text.startsWith("__attr") || file.shapes(each.text),
    );
    const isOwn = project.declarations.functionsNamed(text).length + project.macros.definitionsOf(text).length > 0;
    return !mayBeMarked && !isOwn && project.spaces.of(caller).space === "unmarked";
  });
}

function unknownHeaderIn(branch: Branch, project: Project): Place | undefined {
  return includesOf(branch.file).find(
    (include) =>
      contains(branch, include.directive) &&
      !KNOWN_HEADER.test(include.name) &&
      !HC_HEADER.test(include.name) &&
      project.resolve(include).length === 0,
  )?.directive;
}

/** A use, outside the tests, of a function that only the branch defines. */
function outsideUseOf(branch: Branch, tests: readonly Conditional[], project: Project): Token | undefined {
  const { file } = branch;
  const isInside = (each: Place): boolean => each.file === file && contains(branch, each);
  const names = itemsIn(file.functions.items, branch)
    .map(({ name }) => name)
    .filter((name) => !sideOfBuiltin(name) && project.declarations.functionsNamed(name).every(isInside));
  const isTested = (token: Token): boolean => tests.some((test) => test.file === token.file && contains(test, token));
  return [...project.includes.includersOf(file)]
    .flatMap((path) => project.file(path) ?? [])
    .filter(({ text }) => names.some((name) => text.includes(name)))
    .flatMap(({ tokens }) => tokens)
    .find(
      (token) =>
        names.includes(token.text) &&
        !isTested(token) &&
        project.view({ compiler: "hip", side: "device" }, token).sees(token) === true,
    );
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
    } else {
      const header = unknownHeaderIn(branch, project);
      if (header) return { at: header, because: "HCC's branch includes a header that clang may lack" };
      const name = unknownNameIn(branch, project);
      if (name) return { at: name, because: `HCC's branch uses ${name.text}, which clang may lack` };
      const call = deviceCallIn(branch, project);
      if (call) return { at: call, because: `HCC's branch calls ${call.text} in a function that is not __device__` };
    }
  return undefined;
}
