// What keeps HIP's device pass out of a branch that was written for CUDA's.
import {
  type Branch,
  type Conditional,
  contains,
  enclosingBranches,
  type FunctionDeclaration,
  includesOf,
  itemsIn,
  namesIn,
  type PassView,
  type Place,
  type Project,
  type SourceFile,
  sideOfBuiltin,
  type Token,
} from "../../../src/unstable.ts";
import { hasConstructor } from "../../helpers/constructors.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { deviceStubFor } from "../../helpers/keyword-macros.ts";
import { isInDeviceLambda } from "../../helpers/lambdas.ts";
import { macrosWriting } from "../../helpers/macro-declarations.ts";
import { cursorAt } from "../../helpers/places.ts";
import { hasWord } from "../../helpers/specifiers.ts";
import { statementAt } from "../../helpers/statements.ts";
import { typeSpellingsOf } from "../../helpers/type-spellings.ts";
import type { SeesAfterwards } from "./library-headers.ts";

export const ARCH = "__CUDA_ARCH__";
const MOST_CALLEES = 200;
const BUILTIN_VARIABLE = /^(?:threadIdx|blockIdx|blockDim|gridDim|warpSize|hip\w+)$/;

/** What CUDA has and HIP on AMD lacks, or spells differently. */
export const CUDA_ONLY = new RegExp(
  `^(?:${[
    "asm|__asm|__asm__|__nvvm_\\w+|__nv_\\w+|nvcuda|cuda[A-Z]\\w*",
    "__\\w+_sync|__activemask|__syncwarp|__barrier_sync_count|__cluster\\w+|__threadfence_cluster|atomic[A-Z]\\w+_block",
    "__tanhf|__nanosleep|__trap|__brkpt|__prof_trigger|__pm[0-3]|__fns|__v[a-z]+[24]|__vi\\w+_[su](?:32|16x2)\\w*|__dp[24]a\\w*",
    "__ld(?:ca|cg|cs|cv|lu)|__st(?:cg|cs|wb|wt)|__is(?:Global|(?:Cluster|Cta)?Shared|(?:Grid)?Constant|Local)|__cvta_\\w+",
    "__[fd](?:add|sub|mul|div|rcp|sqrt|maf?)_r[duz]|__f(?:add2|mul2|fma2|maf_ieee)_r[dnuz]|(?:u|ll|ull)m(?:in|ax)",
    "__(?:CUDACC|NVCC)__|__CUDACC_VER_\\w+|__CUDA_ARCH_LIST__|__(?:grid_constant|builtin_align|maxnreg|block_size|inline_hint|device_builtin)__|__assertfail",
    "atomic(?:Inc|Dec)_system|syncthreads_(?:count|and|or)|fdivide|make_cuda[A-Z]\\w*|__(?:signbit|finite|isinf|isnan)l",
  ].join("|")})$`,
);

/** Conversions and math that only the device has, besides the names that `sideOfBuiltin` knows. */
const DEVICE_MATH =
  /^(?:__\w+2(?:u?int|u?ll|float|double)_r[nzud]|__hiloint2double|__double2(?:hi|lo)int|__u?r?hadd|(?:r?norm[34]d|rnorm|rhypot|erfc(?:inv|x)|normcdfinv|cyl_bessel_i[01])f?|normf)$/;

/** Those of `cuda` and `cub` that the project has a namespace, an alias or a macro for. */
const ownLibraries = ({ files }: Project): ReadonlySet<string> =>
  new Set(
    ["cuda", "cub"].filter((name) => {
      const definition = new RegExp(`\\b(?:namespace\\s+(?:\\w+::)*|define\\s+)${name}\\b`);
      return files.some(({ text }) => definition.test(text));
    }),
  );

function codeOf(place: Place): Token[] {
  const { file } = place;
  return file.tokensIn(place).flatMap((token) => {
    const directive = token.kind === "directive" ? file.directiveAt(token.start) : undefined;
    return directive?.conditional ? [] : (directive?.tokens ?? [token]);
  });
}

/** Whether an `#if` inside `place` keeps HIP from the inner place. */
const isSkipped = ({ file, start }: Place, place: Place, hip: PassView): boolean =>
  enclosingBranches(file.branchAt(start)).some(
    (branch) => contains(place, branch.conditional) && hip.takes(branch) === false,
  );

/** What HIP's device pass reads of the place, with the bodies of its `#define`s. */
export const tokensFor = (hip: PassView, place: Place): Token[] =>
  codeOf(place).filter((token) => !isSkipped(token, place, hip));

/** The tokens, then those of the macros that they reach in that pass. */
function withBodiesFor(view: PassView, tokens: readonly Token[]): Token[] {
  const all = [...tokens];
  const seen = new Set<string>();
  for (const { kind, text, file } of all)
    if (kind === "word" && file.shapes(text) && !seen.has(text) && seen.add(text))
      all.push(...view.definitionsOf(text).flatMap((each) => each.read().body));
  return all;
}

/** The functions of that name and, for a class, the members that no call names. */
function functionsBehind(name: string, { declarations }: Project): FunctionDeclaration[] {
  const members = declarations.classesNamed(name).flatMap(({ file, body }) => itemsIn(file.functions.items, body));
  return [
    ...declarations.functionsNamed(name),
    ...members.filter((each) => each.isDestructor || /^operator\b/.test(each.name)),
  ];
}

/** Why HIP cannot take code that was written for CUDA's device pass. `seen` holds the functions and headers that were followed. */
export function cudaOnlyCode(
  place: Place,
  project: Project,
  hip: PassView,
  seen = new Set<string>(),
): Token | undefined {
  const { file } = place;
  const isCudaOnly = (name: string): boolean => name === ARCH || CUDA_ONLY.test(name);
  const isCudaLibrary = ({ text }: Token, index: number, run: readonly Token[]): boolean =>
    /^(?:cuda|cub)$/.test(text) && run[index + 1]?.text === "::" && !project.derive(ownLibraries).has(text);
  const expandsToCuda = (name: string, expanded = new Set<string>()): boolean =>
    project.macros.definitionsOf(name).length > 0 &&
    !expanded.has(name) &&
    hip
      .definitionsOf(name)
      .some(
        ({ body }) =>
          body.some(isCudaLibrary) ||
          body.some(({ text }) => isCudaOnly(text) || expandsToCuda(text, expanded.add(name))),
      );
  const isCudaHeader = ({ start }: Token): boolean =>
    /^#\s*include\s*<(?:cuda|cub\/|nv\/|mma|sm_|cooperative_groups)/.test(file.directiveAt(start)?.text ?? "");
  // An inline wrapper of PTX does no harm until something calls it. Any overload may be the one.
  const cudaOnlyCallee = (name: string): Token | undefined => {
    if (seen.has(name) || seen.size >= MOST_CALLEES) return undefined;
    const bodies = functionsBehind(name, project)
      .filter((each) => project.spaces.of(each).space === "device" && project.includes.shareAUnit(each.file, file))
      .flatMap((each) => (each.body && hip.sees(each) !== false ? [each.body] : []))
      .concat(macrosWriting(name, file, project).filter((each) => hip.sees(each) !== false));
    if (bodies.length > 0) seen.add(name);
    return bodies.map((body) => cudaOnlyCode(body, project, hip, seen)).find(Boolean);
  };
  // The arguments may follow a macro, and a class's name calls its constructor.
  const mayCall = (word: Token, index: number, run: readonly Token[]): boolean =>
    word.kind === "word" &&
    (/^[(<]$/.test(run[index + 1]?.text ?? "") ||
      word.file.directiveAt(word.start) !== undefined ||
      project.declarations.classesNamed(word.text).length > 0);
  const cudaOnlyHeader = (header: SourceFile): Token | undefined =>
    seen.has(header.path)
      ? undefined
      : cudaOnlyCode(header.place({ start: 0, end: header.text.length }), project, hip, seen.add(header.path));
  const tokens = tokensFor(hip, place);
  return (
    tokens.find((token) => isCudaOnly(token.text) || isCudaHeader(token) || expandsToCuda(token.text)) ??
    tokens.find(isCudaLibrary) ??
    includesOf(file)
      .filter(({ directive }) => contains(place, directive) && !isSkipped(directive, place, hip))
      .flatMap((include) => project.resolve(include))
      .map(cudaOnlyHeader)
      .find(Boolean) ??
    withBodiesFor(hip, tokens)
      .filter(mayCall)
      .map(({ text }) => cudaOnlyCallee(text))
      .find(Boolean)
  );
}

/** A use of `threadIdx` or the like other than by a member. HIP gives each a type of its own. */
export function wholeCoordinatesIn(gained: Branch, sees: SeesAfterwards): Token | undefined {
  return gained.file
    .tokensIn(gained)
    .find(
      (token, index, tokens) =>
        /^(?:(?:thread|block)Idx|(?:block|grid)Dim)$/.test(token.text) &&
        tokens[index + 1]?.text !== "." &&
        sees(token),
    );
}

/** The words of the branch that pass the test, and the uses of its macros that hold such a word. */
function wordsGainedBy(branch: Branch, test: (word: Token) => boolean, project: Project): Token[] {
  const { file } = branch;
  const defined = file
    .directivesIn(branch)
    .filter(({ name, tokens }) => name === "define" && withMacroBodies(tokens.slice(1), project).some(test));
  const macros = defined.length > 0 ? project.macros.expandingTo(defined.map(({ subject }) => subject)) : [];
  return [...file.tokensIn(branch).filter(test), ...wordsNamed([...macros], file, project)];
}

function statementOf(word: Token): readonly Token[] {
  const { tokens = [], index = 0 } = cursorAt(word) ?? {};
  return statementAt(tokens, index);
}

/** A `__shared__` variable of a type with a constructor. nvcc does not run that, and clang refuses it. */
export function constructedSharedIn(gained: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  const constructs = (word: Token): boolean =>
    word.text === "dim3" ||
    hasConstructor(project, [word], word) ||
    project.includes
      .inSight(project.declarations.functionsNamed(word.text), word.file)
      .some((each) => each.isConstructor && each.parameters.every(({ hasDefault }) => hasDefault) && doesWork(each));
  return wordsGainedBy(gained, ({ text }) => text === "__shared__", project).find((word) => {
    const statement = sees(word) ? statementOf(word) : [];
    return statement.some(constructs) && !statement.some(({ text }) => text === "*" || text === "extern");
  });
}

/** A variable in the GPU's memory, of a class that would gain a constructor or a destructor, unless `isProven`. */
export function constructedVariableBy(
  gained: Branch,
  project: Project,
  isProven: (word: Token) => boolean,
): Token | undefined {
  const { file } = gained;
  const classes = file.functions.items
    .filter((each) => (each.isConstructor || each.isDestructor) && (contains(gained, each) || contains(each, gained)))
    .flatMap(({ owners }) => owners.at(-1)?.name ?? []);
  const isOnGpu = (word: Token): boolean =>
    withMacroBodies(statementOf(word), project).some(
      ({ text }) =>
        text === "__shared__" || (/^__(?:device|constant|managed)__$/.test(text) && !word.file.functionAt(word.start)),
    );
  const names = classes.flatMap((name) => [name, ...typeSpellingsOf(name, project)]);
  return wordsNamed(names, file, project).find((word) => !isProven(word) && isOnGpu(word));
}

const doesWork = ({ file, body, outline }: FunctionDeclaration): boolean =>
  body !== undefined &&
  !/^\)\s*(?:noexcept\s*)?\{\s*\}$/.test(file.codeIn({ start: outline.parameterList.end - 1, end: body.end }));

/** An intrinsic that would keep a `constexpr` function from being evaluated at compile time. */
export function intrinsicInConstant(gained: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  return wordsGainedBy(gained, ({ text }) => sideOfBuiltin(text) === "device", project).find((word) => {
    const { file, start } = word;
    const owner = file.functionAt(start);
    if (!owner || !hasWord(owner, ["constexpr"], project) || !sees(word)) return false;
    return !withMacroBodies(file.tokensIn(owner), project).some(({ text }) => /constant_?eval|consteval/i.test(text));
  });
}

export function isOnHost(token: Token, project: Project): boolean {
  const { declarations, macros, spaces } = project;
  const owner = token.file.functionAt(token.start);
  if (!owner?.body || !contains(owner.body, token)) return false;
  const isMarked = (each: typeof owner): boolean => {
    const { space, isCertain, isActive, words } = spaces.of(each);
    // A macro that follows the pass gets its attributes from this rule.
    const isBare = !isActive && !words.some((word) => macros.passDependent.has(word));
    const isDefinedAway = space !== "kernel" && deviceStubFor("hip", each.file, project) !== undefined;
    const hasAttribute = !isCertain || !/^(?:unmarked|host)$/.test(space);
    return (hasAttribute && !isBare && !isDefinedAway) || each.outline.words.includes("constexpr");
  };
  return ![owner, ...declarations.redeclarationsOf(owner).same].some(isMarked) && !isInDeviceLambda(token, project);
}

/** The words with one of the names, in the files that share a unit with `file`. */
export function wordsNamed(names: readonly string[], file: SourceFile, project: Project): Token[] {
  const wanted = new Set(names);
  return project.filesNear(file, wanted).flatMap(({ tokens }) => tokens.filter(({ text }) => wanted.has(text)));
}

/** The functions that have both sides under HIP now, and would get `__device__` alone from a macro of the branch. */
function losingHostSide(branch: Branch, project: Project): string[] {
  const { file, conditional } = branch;
  const sides = (place: Place, name: string): string =>
    file
      .directivesIn(place)
      .filter((each) => each.name === "define" && each.subject === name)
      .flatMap(({ tokens }) => withMacroBodies(tokens.slice(1), project).map(({ text }) => text))
      .filter((text) => text === "__host__" || text === "__device__")
      .sort()
      .join(" ");
  const narrowed = file
    .directivesIn(branch)
    .map(({ subject }) => subject)
    .filter(
      (name) =>
        sides(branch, name) === "__device__" &&
        conditional.branches.some((each) => sides(each, name) === "__device__ __host__"),
    );
  const macros = narrowed.length > 0 ? [...project.macros.expandingTo(narrowed)] : [];
  return wordsNamed(macros, file, project).flatMap(({ file, start }) => file.functionAt(start)?.name ?? []);
}

/** clang's device pass checks host functions too. Returns a use there of what the branch would make device code. */
export function deviceCodeOnHost(branch: Branch, project: Project): Token | undefined {
  const { file } = branch;
  const { declarations, includes, macros, spaces } = project;
  const isDeviceOnly = ({ text }: Token): boolean => {
    const own = includes.inSight(declarations.functionsNamed(text), file);
    return own.length > 0
      ? own.every((each) => spaces.of(each).space === "device")
      : !BUILTIN_VARIABLE.test(text) &&
          (sideOfBuiltin(text) === "device" || (DEVICE_MATH.test(text) && !/half|bfloat/.test(text)));
  };
  const inBranch = file.tokensIn(branch).find((token) => isDeviceOnly(token) && isOnHost(token, project));
  const defined = file
    .directivesIn(branch)
    .filter(({ name, tokens }) => name === "define" && withMacroBodies(tokens.slice(1), project).some(isDeviceOnly));
  if (inBranch) return inBranch;
  const names = defined.length > 0 ? macros.expandingTo(defined.map(({ subject }) => subject)) : [];
  return wordsNamed([...names, ...losingHostSide(branch, project)], file, project).find(
    (token) =>
      isOnHost(token, project) && project.view({ compiler: "hip", side: "device" }, token).sees(token) !== false,
  );
}

/** An `#error` in the branch that HIP may reach, or a choice among NVIDIA's architectures that leaves it no code. */
export function deadEndIn(gained: Branch, hip: PassView): Place | undefined {
  const { file } = gained;
  const cuda = hip.inPass({ compiler: "cuda" });
  const mayReach = (innermost: Branch | undefined): boolean =>
    enclosingBranches(innermost).every((each) => !contains(gained, each.conditional) || hip.takes(each) !== false);
  const asksArchitecture = (branch: Branch): boolean =>
    branch.condition !== undefined && namesIn(branch.condition).includes(ARCH) && cuda.takes(branch) === undefined;
  const leavesNothing = ({ branches, parent, end }: Conditional): boolean =>
    mayReach(parent) &&
    branches.some(asksArchitecture) &&
    branches.every((each) => hip.takes(each) === false) &&
    // A lone branch with code below it is a short cut for new GPUs.
    (branches.length > 1 || file.tokensIn({ start: end, end: gained.end }).length === 0);
  return (
    file.directivesIn(gained).find(({ name, branch }) => name === "error" && mayReach(branch)) ??
    itemsIn(file.conditionals.items, gained).find(leavesNothing)?.branches[0]?.directive
  );
}

/** A specialisation with attributes of its own. nvcc lets them differ from the template's, and clang does not. */
export function unlikeSpecialisationIn(
  gained: Branch,
  { declarations, spaces }: Project,
): FunctionDeclaration | undefined {
  const isUnlike = (special: FunctionDeclaration): boolean =>
    spaces.of(special).space !== "unmarked" &&
    declarations
      .overloadsOf(special)
      .some(
        (each) => each.hasOwnTemplate && !each.isSpecialization && spaces.of(each).space !== spaces.of(special).space,
      );
  return itemsIn(gained.file.functions.items, gained).find((each) => each.isSpecialization && isUnlike(each));
}
