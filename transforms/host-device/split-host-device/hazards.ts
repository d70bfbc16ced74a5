import {
  type Branch,
  contains,
  type FunctionDeclaration,
  isKeyword,
  itemsIn,
  PASS_MACROS,
  type PassView,
  type Place,
  type Project,
  type Side,
  sideOfBuiltin,
  type Token,
} from "../../../src/unstable.ts";
import { hookAmong } from "../../helpers/default-macros.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { findMention } from "../../helpers/first-mention.ts";
import { localsFor } from "../../helpers/locals.ts";
import { declarationsOf } from "../../helpers/names.ts";
import { dependsOnPass } from "../../helpers/pass-conditions.ts";
import { hasWord, INLINE, isFreeFunction } from "../../helpers/specifiers.ts";
import { GLOBAL_FUNCTIONS } from "../../helpers/standard-headers.ts";
import { unevaluatedAmong } from "../../helpers/unevaluated.ts";
import { variableArrayIn } from "../../helpers/variable-arrays.ts";
import { useWithOtherSideClass } from "./argument-types.ts";
import { type BodyWord, bodyWords, LAUNCH } from "./body-words.ts";
import { gpuTests, isUnderGpuTest } from "./gpu-tests.ts";
import { hostClassIn, implicitCallIn } from "./implicit-calls.ts";
import { libraryMacroIn } from "./library-macros.ts";
import { NameFacts } from "./name-facts.ts";
import { MOVE_TO_HELPER, type Obstacle, obstacle } from "./obstacle.ts";
import { MACRO_USE, OnePassDeclarations, USING_DIRECTIVE } from "./one-pass-declarations.ts";
import type { Specialisation } from "./specialise.ts";

/** What `CUDART_INF_F` and its kin call. A project may have its own for the host. */
const BEHIND_TOOLKIT_CONSTANTS = ["__int_as_float", "__longlong_as_double", "__hiloint2double"];
/** Keywords, and the runtime that clang includes in both passes. */
const ALWAYS_DECLARED = /^(?:throw|try|<<<|cuda[A-Z]\w*)$/;
const HOST_RUNTIME =
  /^(?:cuda|hip)(?!LaunchDevice|GetParameterBuffer|CGG|CGS|Trigger|GridDep|Thread(?:Idx)|Block|Grid)[A-Z]\w*$/;
/** clang refuses these wherever the device pass parses them. */
const HOST_PASS_BUILTIN = /^__builtin_(?:cpu_\w+|setjmp|longjmp)$/;
const NVCC_HOST_MATH = /^(?:min|max|isnan|isinf|isfinite|signbit)$/;

/**
 * Checks the body of one overload. Two things change when a host/device function becomes a pair: clang parses each body
 * in both passes, and a call to the wrong side is an error at once, no longer only if the function is used there.
 */
export class BodyCheck {
  private readonly side: Side;
  private readonly otherPass: PassView;
  private readonly facts: NameFacts;
  private readonly onePass: OnePassDeclarations;
  private readonly words: readonly BodyWord[];
  private readonly shared = new Map<Branch | undefined, boolean>();

  constructor(
    private readonly definition: FunctionDeclaration,
    private readonly code: Specialisation,
    private readonly project: Project,
    /** Where the functions are that become visible together with this one. */
    private readonly companions: readonly Place[] = [code.extent],
  ) {
    this.side = code.view.pass.side;
    this.otherPass = code.view.inPass({ side: this.side === "host" ? "device" : "host" });
    this.facts = new NameFacts(project, definition.file);
    this.onePass = new OnePassDeclarations(definition, project, (place) => this.comesWithIt(place));
    const end = code.extent.start === definition.start ? code.extent.end : definition.end;
    this.words = bodyWords(definition, Math.max(end, definition.end), code.view).filter(({ branch }) =>
      code.keeps(branch),
    );
  }

  /** What makes the overload fail in its own pass, so that no `#if` can help. */
  obstacle(): Obstacle | undefined {
    const { definition, side, project } = this;
    // Such a function is always emitted, so clang has checked the calls that it evaluates for both sides already.
    const isChecked =
      !isTemplate(definition) &&
      !definition.isInClass &&
      !definition.isFriend &&
      !definition.owners.some(({ name }) => name === "") &&
      ![definition, ...project.declarations.redeclarationsOf(definition).same].some((each) =>
        hasWord(each, [...INLINE, "static"], project),
      );
    const tokens = definition.file.tokensIn({ start: definition.outline.signatureEnd, end: definition.end });
    const unchecked = isChecked ? unevaluatedAmong(tokens, project) : tokens;
    const starts = new Set(unchecked.map(({ start }) => start));
    for (const word of this.words) {
      if ((isChecked && !starts.has(word.token.start)) || this.isUndecided(word.branch)) continue;
      const usable = this.isUsable(word);
      if (
        usable === false ||
        (usable === undefined && (this.isShared(word.branch) || (side === "device" && word.after?.owner === "std")))
      ) {
        const because = `${word.name} ${usable === false ? "is not" : "may not be"} available on the ${side}, which is an error in a ${side} overload even if it is never called`;
        return obstacle(
          "wrong-side-call",
          because,
          `Put that use under an #if for its side, or make ${word.name} usable on both.`,
          word.token,
        );
      }
    }
    return (
      this.variableArray() ??
      (isChecked ? undefined : this.hook(tokens)) ??
      (isTemplate(definition) ? this.dependentCall() : undefined) ??
      (isChecked && !mayCallOperator(unchecked) ? undefined : this.implicitCall(unchecked))
    );
  }

  private variableArray(): Obstacle | undefined {
    const { definition, side, code } = this;
    const isKept = ({ file, start }: Place): boolean => code.keeps(file.branchAt(start));
    const array = side === "device" ? variableArrayIn(definition, isKept) : undefined;
    const because = "an array of variable length is an error in a device overload even if it is never called";
    return array && obstacle("wrong-side-call", because, "Give the array a constant length.", array);
  }

  private hook(tokens: readonly Token[]): Obstacle | undefined {
    const kept = tokens.filter(({ file, start }) => this.code.keeps(file.branchAt(start)));
    const hook = this.side === "device" ? hookAmong(kept, this.project) : undefined;
    const because = `the build may define ${hook?.text} as host code, which is an error in a device overload even if it is never called`;
    return hook && obstacle("wrong-side-call", because, "Put that use under an #if for its side.", hook);
  }

  private implicitCall(tokens: readonly Token[]): Obstacle | undefined {
    const { definition, side, code } = this;
    const { file } = definition;
    const kept = tokens.filter(({ kind, start }) => {
      const branch = file.branchAt(start);
      return kind !== "directive" && code.keeps(branch) && !this.isUndecided(branch);
    });
    const shared = kept.filter(({ start }) => this.isShared(file.branchAt(start)));
    const call =
      implicitCallIn(definition, shared, side, this.facts, this.project) ??
      (side === "device" ? hostClassIn(definition, kept, this.project) : undefined);
    const because = `it may call ${call?.name} unseen, which may not be available on the ${side}: an error in a ${side} overload even if it is never called`;
    return call && obstacle("wrong-side-call", because, MOVE_TO_HELPER, call.at);
  }

  /** The first thing that the other pass may fail on. The body then needs an `#if` that hides it from that pass. */
  otherPassHazard(): Place | undefined {
    const { code, otherPass, definition } = this;
    const branches = new Set(this.words.map(({ branch }) => branch));
    const reached = new Set([...branches].filter((branch) => code.reachedBy(otherPass, branch)));
    const seen = this.words.filter(({ branch }) => reached.has(branch));
    const word = seen.find(
      (each) => this.differsByPass(each) || (this.isUndecided(each.branch) && this.isUsable(each) !== true),
    );
    const error = definition.file
      .directivesIn(definition)
      .find(({ name, branch }) => name === "error" && code.reachedBy(otherPass, branch) && this.isUndecided(branch));

    const skipped = code.undecided.find(
      (conditional) =>
        contains(definition, conditional) &&
        code.reachedBy(otherPass, conditional.parent) &&
        !conditional.branches.some((branch) => code.reachedBy(otherPass, branch)),
    );
    const gpuTest = itemsIn(definition.file.conditionals.items, definition).find(
      (each) => code.keeps(each.parent) && !this.isShared(each.parent) && this.project.derive(gpuTests).has(each),
    );
    // With no branch taken, the other pass may miss a declaration or a return that new code relies on.
    return (
      word?.token ??
      error ??
      gpuTest ??
      (skipped && this.hasNewCode() ? skipped : undefined) ??
      this.retypedCode() ??
      libraryMacroIn(definition, seen, code, this.project)
    );
  }

  /** The start of the code that is new to the other pass, if its types may be others there. */
  private retypedCode(): Token | undefined {
    const { code, otherPass, definition } = this;
    const { file, outline, end } = definition;
    const fresh = file.tokensIn({ start: outline.signatureEnd, end }).filter(({ kind, start }) => {
      const branch = file.branchAt(start);
      return kind !== "directive" && code.keeps(branch) && !this.isShared(branch) && code.reachedBy(otherPass, branch);
    });
    return fresh.length > 0 && this.onePass.shapesTypesOf(fresh) ? fresh[0] : undefined;
  }

  private isCompanion(place: Place): boolean {
    return this.companions.some((each) => each.file === place.file && contains(each, place));
  }

  /** Whether a pass that sees the function sees this declaration too. */
  private comesWithIt(place: Place): boolean {
    const own = this.definition.file.branchAt(this.code.extent.start);
    return this.isCompanion(place) || place.file.branchAt(place.start) === own;
  }

  /** Whether the other pass gets to other code than it did before the split. */
  private hasNewCode(): boolean {
    const { file } = this.definition;
    const tokens = file.tokensIn(this.definition).filter(({ kind }) => kind !== "directive");
    return [...new Set(tokens.map(({ start }) => file.branchAt(start)))].some(
      (branch) => this.code.reachedBy(this.otherPass, branch) !== this.isShared(branch),
    );
  }

  /** Whether the other pass may have compiled this code before the split. */
  private isShared(branch: Branch | undefined): boolean {
    if (!this.shared.has(branch)) this.shared.set(branch, this.otherPass.reaches(branch) !== false);
    return this.shared.get(branch) === true;
  }

  /** Whether the code still stands under a test of the architecture. */
  private isUndecided(branch: Branch | undefined): boolean {
    return branch !== undefined && this.code.undecided.some((conditional) => contains(conditional, branch));
  }

  /** nvcc has a global `min` or `isnan` on the host. clang has them there only if the project brings them in. */
  private lacksHostMath({ name, isCalled, after }: BodyWord): boolean {
    const isGlobal = !after || (after.operator === "::" && (after.owner === "?" || isKeyword(after.owner)));
    if (this.side !== "host" || !isCalled || !isGlobal) return false;
    if (name === "printf") return !this.facts.hasHostPrintf();
    if (!NVCC_HOST_MATH.test(name)) return false;
    const isImported = this.words.some((word) => word.after?.owner === "std" && word.name === name && !word.isCalled);
    return !isImported && !this.facts.hasHostMath(name);
  }

  private isUsable(word: BodyWord): boolean | undefined {
    const { name, isCalled, isLocal, after, token } = word;
    const { side, facts } = this;
    if (isLocal && side === "device" && isExternalHostVariable(token, this.project)) return false;
    if (isLocal || name === "static_assert" || token.file.shapes(name)) return true;
    if (name === "throw" || name === "try") return side === "host";
    if (name === LAUNCH) return side === "host" || undefined;
    if (this.lacksHostMath(word)) return false;
    const isMember = after !== undefined && after.operator !== "::";
    const builtin = isMember ? undefined : sideOfBuiltin(name);
    const functions = after?.owner === "std" || (isMember && !isCalled) ? [] : this.candidatesFor(word);
    if (functions.length > 0 && (isCalled || functions.every(({ isConstructor }) => isConstructor))) {
      const usable = functions.filter((each) => facts.hasFormFor(each, side));
      // Which overload is meant takes types to tell.
      return usable.length === functions.length || (usable.length > 0 || builtin ? undefined : false);
    }
    if (builtin === "host-device" || (builtin === "device" && side === "device")) return true;
    const className = after ? after.owner : this.definition.owners.findLast(({ kind }) => kind !== "namespace")?.name;
    const isForeign = facts.isForeignVariable(name, side, { className, isMember });
    if (isMember) return isCalled ? undefined : !isForeign;
    if (side === "host" && HOST_RUNTIME.test(name)) return true;
    if (builtin === "device" || isForeign) return false;
    const isDeclared = after?.owner !== "std" && facts.declarations(name).length > 0;
    // Until a kernel calls the function, nothing has checked its device branch for the rest of C's library.
    if (side === "device" && isCalled && !isDeclared && !after && GLOBAL_FUNCTIONS.has(name)) return name === "clock";
    return isDeclared || (!isCalled && after?.owner !== "std") || undefined;
  }

  private candidatesFor({ name, after, argumentCount }: BodyWord): FunctionDeclaration[] {
    const isInClass = !isFreeFunction(this.definition);
    const isInReach = (each: FunctionDeclaration): boolean => {
      const isMember = !isFreeFunction(each);
      if (after) return after.operator === "::" || isMember;
      return !isMember || isInClass || each.isConstructor;
    };
    const takesAsMany = (each: FunctionDeclaration): boolean =>
      argumentCount === undefined ||
      this.project.declarations
        .redeclarationsOf(each)
        .same.some(
          ({ parameters }) =>
            (argumentCount <= parameters.length || parameters.some(({ isVariadic }) => isVariadic)) &&
            parameters.slice(argumentCount).every(({ hasDefault, isVariadic }) => hasDefault || isVariadic),
        );
    return this.facts.functions(name).filter((each) => isInReach(each) && takesAsMany(each));
  }

  private differsByPass(word: BodyWord): boolean {
    const { name, isLocal, after, branch } = word;
    const { facts, project, side, definition } = this;
    if (isLocal) return false;
    const isNew = !this.isShared(branch);
    if (project.macros.passDependent.has(name)) return isNew || !this.isPlainNumber(name);
    const names = name.startsWith("CUDART_") ? [name, ...BEHIND_TOOLKIT_CONSTANTS] : [name];
    if (names.some((each) => facts.differsByPass(each, (place) => this.comesWithIt(place)))) return true;
    if (!isNew) return false;
    if (HOST_PASS_BUILTIN.test(name)) return true;
    if (declarationsOf(name, definition.file, project).some((each) => isUnderGpuTest(each, project))) return true;
    const startsName = after === undefined && !name.startsWith("__");
    if (startsName && this.onePass.has(USING_DIRECTIVE)) return true;
    if (name === "static_assert" || (name === LAUNCH && side === "device")) return true;
    // The other pass would instantiate the template's other branch, for types that it was never meant for.
    if (
      facts
        .functions(name)
        .some((each) => each.templateParameters.length > 0 && !this.isCompanion(each) && this.branchesOnPass(each))
    )
      return true;
    const isKnown =
      ALWAYS_DECLARED.test(name) ||
      sideOfBuiltin(name) !== undefined ||
      facts.declarations(name).length > 0 ||
      definition.file.shapes(name) !== undefined;
    if (isKnown || after?.operator === ".") return false;
    const mayBeOwn = after?.owner !== "std" && !name.startsWith("__builtin");
    return (mayBeOwn && this.onePass.has(MACRO_USE)) || facts.skipsHeaders(this.code.view.pass, this.otherPass.pass);
  }

  private branchesOnPass(declaration: FunctionDeclaration): boolean {
    return itemsIn(declaration.file.conditionals.items, declaration).some((conditional) =>
      dependsOnPass(conditional, this.project),
    );
  }

  /** A macro such as `CUB_PTX_ARCH` is a number in both passes, so code that both compiled before still parses. */
  private isPlainNumber(name: string): boolean {
    const { macros } = this.project;
    const isNumeric = (each: string, depth: number): boolean =>
      PASS_MACROS.has(each) ||
      (depth < 8 &&
        this.code.view
          .definitionsOf(each)
          .every(
            ({ body }) =>
              body.length > 0 &&
              body.every(
                ({ kind, text }) => kind !== "word" || (macros.passDependent.has(text) && isNumeric(text, depth + 1)),
              ),
          ));
    return isNumeric(name, 0);
  }

  /**
   * A host/device caller picks the overload by pass, whoever called it. A template then meets arguments of the other
   * side: a host functor in the device overload, or a device lambda in the host overload.
   */
  private dependentCall(): Obstacle | undefined {
    const { definition, facts, side, project } = this;
    const { file, parameters, templateParameters } = definition;
    const hasCaller = hasHostDeviceCaller(definition, project);
    // Only a header can have callers that are out of sight.
    if (!hasCaller && !file.isHeader) return undefined;
    const isMixed = (name: string): boolean => facts.functions(name).some((each) => !facts.runsOn(each, side));
    const isOfAnyType = (name: string): boolean => {
      const type = parameters.find((each) => each.name?.text === name)?.type.find(({ text }) => text !== "const");
      return [...templateParameters, "auto", "typename"].includes(type?.text ?? name);
    };
    const isDependent = ({ name, isCalled, isLocal, after }: BodyWord): boolean => {
      if (!isCalled || templateParameters.includes(name) || after?.owner === "std") return false;
      const isUndeclared = facts.functions(name).length === 0;
      const isVariable = isUndeclared && project.declarations.othersNamed(name).some(({ kind }) => kind === "variable");
      if (isLocal || isVariable || (after && (isOfAnyType(after.owner) || (after.operator !== "::" && isUndeclared))))
        return true;
      return hasCaller && isMixed(name);
    };
    const call = this.words.find(isDependent);
    const symbols = file
      .tokensIn(definition.body ?? definition)
      .filter(({ kind, text }) => kind === "punctuation" && text !== ",");
    const name = call?.name ?? (hasCaller ? symbols.map(({ text }) => `operator${text}`).find(isMixed) : undefined);
    const because = `for some template arguments ${name} may exist on one side only, and a host/device caller would reach the other overload`;
    return name === undefined ? undefined : obstacle("dependent-call", because, MOVE_TO_HELPER, call?.token);
  }
}

function hasHostDeviceCaller({ name, isConstructor, file }: FunctionDeclaration, project: Project): boolean {
  return (
    name.startsWith("operator") || isConstructor || findMention(project, name, file, isInHostDeviceCode) !== undefined
  );
}

/** The constructors and operators of a template argument are dependent calls that no word of the body names. */
export function unfitArgument(definition: FunctionDeclaration, side: Side, project: Project): Obstacle | undefined {
  if (!isTemplate(definition) || !hasHostDeviceCaller(definition, project)) return undefined;
  const use = useWithOtherSideClass(definition, side, project);
  const because = `a host/device caller may give the ${side} overload a class that is not for the ${side}`;
  return use && obstacle("dependent-call", because, MOVE_TO_HELPER, use);
}

const isTemplate = ({ templateParameters, parameters }: FunctionDeclaration): boolean =>
  templateParameters.length > 0 || parameters.some(({ type }) => type.some(({ text }) => text === "auto"));

/** As after `extern float bias;` in the body, which declares no local. */
function isExternalHostVariable(word: Token, project: Project): boolean {
  const local = localsFor(word).at(-1);
  if (!local || local.name.start === word.start || local.rest[0]?.text === "(") return false;
  const words = withMacroBodies(local.type, project).map(({ text }) => text);
  return words.includes("extern") && !words.some((each) => /^__(?:shared|device|constant|managed)__$/.test(each));
}

/** `sizeof(T)` and `decltype(x)` call nothing. */
const mayCallOperator = (tokens: readonly Token[]): boolean =>
  tokens.some(
    ({ kind, text }, index) =>
      kind === "punctuation" && !/^(?:[().]|::)$/.test(text) && tokens[index + 1]?.text !== ")",
  );

/** To clang, lambdas and `constexpr` functions are host and device too. A macro may be used anywhere. */
export function isInHostDeviceCode(mention: Place, project: Project): boolean {
  const { file, start } = mention;
  const caller = file.functionAt(start);
  if (!caller || start < caller.outline.signatureEnd) return file.directiveAt(start)?.name === "define";
  if (project.spaces.of(caller).space === "host-device" || hasWord(caller, ["constexpr"], project)) return true;
  return caller.lambdas.some((lambda) => contains(lambda, mention));
}
