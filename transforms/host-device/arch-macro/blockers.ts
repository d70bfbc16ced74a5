// What keeps HIP's device pass out of a branch that was written for CUDA's.
import {
  type Branch,
  contains,
  enclosingBranches,
  namesIn,
  type PassView,
  type Place,
  type Project,
  sideOfBuiltin,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";

export const ARCH = "__CUDA_ARCH__";
const MOST_CALLEES = 200;

/** What CUDA has and HIP on AMD lacks, or spells differently. */
const CUDA_ONLY = new RegExp(
  `^(?:${[
    "asm|__asm|__asm__|__nvvm_\\w+|__nv_\\w+|nvcuda|cuda[A-Z]\\w*",
    "__\\w+_sync|__activemask|__syncwarp|__barrier_sync_count|__cluster\\w+|__threadfence_cluster|atomic[A-Z]\\w+_block",
    "__nanosleep|__trap|__brkpt|__prof_trigger|__pm[0-3]|__fns|__v[a-z]+[24]|__vi\\w+_[su](?:32|16x2)\\w*|__dp[24]a\\w*",
    "__ld(?:ca|cg|cs|cv|lu)|__st(?:cg|cs|wb|wt)|__is(?:Global|(?:Cluster|Cta)?Shared|(?:Grid)?Constant|Local)|__cvta_\\w+",
    "__[fd](?:add|sub|mul|div|rcp|sqrt|maf?)_r[duz]|__f(?:add2|mul2|fma2|maf_ieee)_r[dnuz]|(?:u|ll|ull)m(?:in|ax)",
  ].join("|")})$`,
);

function codeOf(place: Place): Token[] {
  const { file } = place;
  return file.tokensIn(place).flatMap((token) => {
    const directive = token.kind === "directive" ? file.directiveAt(token.start) : undefined;
    return directive?.conditional ? [] : (directive?.tokens ?? [token]);
  });
}

/** Why HIP cannot take code that was written for CUDA's device pass. `seen` holds the functions that were followed. */
export function cudaOnlyCode(
  place: Place,
  project: Project,
  hip: PassView,
  seen = new Set<string>(),
): Token | undefined {
  const { file } = place;
  const isSkipped = ({ start }: Token): boolean =>
    enclosingBranches(file.branchAt(start)).some(
      (branch) => contains(place, branch.conditional) && hip.takes(branch) === false,
    );
  const isCudaOnly = (name: string): boolean => name === ARCH || CUDA_ONLY.test(name);
  const expandsToCuda = (name: string): boolean =>
    project.macros.definitionsOf(name).length > 0 &&
    hip.definitionsOf(name).some(({ body }) => body.some(({ text }) => isCudaOnly(text)));
  const isCudaHeader = ({ start }: Token): boolean =>
    /^#\s*include\s*<(?:cuda|mma|sm_|cooperative_groups)/.test(file.directiveAt(start)?.text ?? "");
  // An inline wrapper of PTX does no harm until something calls it.
  const cudaOnlyCallee = (name: string): Token | undefined => {
    if (seen.has(name) || seen.size >= MOST_CALLEES) return undefined;
    const bodies = project.declarations
      .functionsNamed(name)
      .filter((each) => project.spaces.of(each).space === "device" && project.includes.shareAUnit(each.file, file))
      .flatMap((each) => (each.body && hip.sees(each) !== false ? [each.body] : []));
    if (bodies.length > 0) seen.add(name);
    const blockers = bodies.map((body) => cudaOnlyCode(body, project, hip, seen));
    return blockers.every(Boolean) ? blockers[0] : undefined;
  };
  const tokens = codeOf(place).filter((token) => !isSkipped(token));
  return (
    tokens.find((token) => isCudaOnly(token.text) || isCudaHeader(token) || expandsToCuda(token.text)) ??
    tokens
      .filter(({ kind }, index) => kind === "word" && /^[(<]$/.test(tokens[index + 1]?.text ?? ""))
      .map(({ text }) => cudaOnlyCallee(text))
      .find(Boolean)
  );
}

/** The branches elsewhere that CUDA's device pass takes, and HIP's does not yet, because of a macro that `branch` defines. */
export function branchesSwitchedOn(branch: Branch, project: Project): Branch[] {
  const names = branch.file.directivesIn(branch).flatMap(({ name, subject }) => (name === "define" ? [subject] : []));
  const isSwitch = ({ condition }: Branch): boolean =>
    condition !== undefined && namesIn(condition).some((name) => names.includes(name));
  return project.files
    .filter((file) => names.some((name) => file.text.includes(name)) && project.includes.shareAUnit(file, branch.file))
    .flatMap(({ conditionals }) => conditionals.items.filter(({ branches }) => branches.some(isSwitch)))
    .filter(({ branches }) => !branches.some(({ condition }) => /__CUDA|__NVCC/.test(condition?.text ?? "")))
    .flatMap((conditional) => {
      const hip = project.view({ compiler: "hip", side: "device" }, conditional);
      const cuda = hip.inPass({ compiler: "cuda" });
      if (hip.reaches(conditional.parent) === false) return [];
      return conditional.branches.filter((each) => cuda.takes(each) === true && hip.takes(each) === false);
    });
}

/** clang's device pass checks host functions too. Returns a use there of what the branch would make device code. */
export function deviceCodeOnHost(branch: Branch, project: Project): Token | undefined {
  const { file } = branch;
  const { declarations, includes, macros, spaces } = project;
  const isDeviceOnly = ({ text }: Token): boolean => {
    const own = includes.inSight(declarations.functionsNamed(text), file);
    return own.length > 0
      ? own.every((each) => spaces.of(each).space === "device")
      : text.startsWith("__") && sideOfBuiltin(text) === "device";
  };
  const isOnHost = (token: Token): boolean => {
    const owner = token.file.functionAt(token.start);
    if (!owner?.body || !contains(owner.body, token) || owner.lambdas.some((lambda) => contains(lambda, token)))
      return false;
    const isMarked = (each: typeof owner): boolean =>
      !/^(?:unmarked|host)$/.test(spaces.of(each).space) ||
      !spaces.of(each).isCertain ||
      each.outline.words.includes("constexpr");
    return ![owner, ...declarations.redeclarationsOf(owner).same].some(isMarked);
  };
  const inBranch = file.tokensIn(branch).find((token) => isDeviceOnly(token) && isOnHost(token));
  const defined = file
    .directivesIn(branch)
    .filter(({ name, tokens }) => name === "define" && withMacroBodies(tokens.slice(1), project).some(isDeviceOnly));
  if (inBranch || defined.length === 0) return inBranch;
  const names = [...macros.expandingTo(defined.map(({ subject }) => subject))];
  return [...includes.unitMatesOf(file)]
    .flatMap((path) => project.file(path) ?? [])
    .filter(({ text }) => names.some((name) => text.includes(name)))
    .flatMap(({ tokens }) => tokens.filter(({ text }) => names.includes(text)))
    .find((token) => isOnHost(token) && project.view({ compiler: "hip", side: "device" }, token).sees(token) !== false);
}
