import type { FunctionDeclaration } from "../../syntax/model.ts";
import { sideOfBuiltin } from "../builtin-sides.ts";
import { argumentsInArray, withoutAddress } from "./argument-array.ts";
import type { CallRecorder, Site } from "./call-recorder.ts";
import { type Call, type Expression, type Member, type Name, type Segment, spellName, type Word } from "./code.ts";
import type { Evaluation } from "./evaluation.ts";
import type { Frame, Value } from "./frame.ts";
import { ANY_ARGUMENTS } from "./frames.ts";
import { firstKernelArgument, libraryResult, offloads, PASS_THROUGH, takesArgumentArray } from "./libraries.ts";
import { mayMeanLibrary } from "./library-rivals.ts";
import { pathOf } from "./lookup.ts";
import type { Arguments } from "./overloads.ts";
import type { Context, Meaning } from "./resolver.ts";
import { named } from "./values.ts";

/** Deducing a result may mean reading another body, so it waits until someone needs it. */
type Result = () => Value;
const UNKNOWN: Result = () => undefined;

/** Names that only `std` has on the device, so that they rival no function of the project. */
const LIBRARY_ONLY = /^(?:get|size|data|move|forward|clamp|lowest|epsilon|infinity|is_\w+|\w+_[tv])$/;

/** The body that holds the calls, and that evaluates their operands. */
interface CallingBody {
  readonly evaluator: Evaluation;
  readonly frame: Frame;
  readonly context: Context;
  readonly recorder: CallRecorder;
  evaluate(expression: Expression): Value;
  arguments(expressions: readonly Expression[]): Arguments;
  valueOf(name: Name, meaning: Meaning): Value;
  objectOf(member: Member): Value;
  member(member: Member, object: Value): Value;
}

/** Works out what the calls of one frame mean. */
export class CallEvaluation {
  constructor(private readonly body: CallingBody) {}

  call({ at: word, callee, args: written, isLaunch }: Call): Result {
    const { body } = this;
    const name = callee.kind === "name" ? spellName(callee) : "";
    if (isLaunch) return this.launch(word, callee, body.arguments(written));
    const [kernel] = written;
    const firstArgument = firstKernelArgument(name);
    if (kernel && firstArgument) {
      body.arguments(written.slice(1, firstArgument));
      if (!takesArgumentArray(name)) return this.launch(word, kernel, body.arguments(written.slice(firstArgument)));
      const inArray = body.arguments(argumentsInArray(written[3], body.frame.run?.code));
      return this.launch(word, withoutAddress(kernel), { ...inArray, isOpen: true });
    }
    if (callee.kind === "member") return this.callMember(callee, written);
    const isLocal = callee.kind === "name" && (callee.local?.role === "variable" || callee.local?.role === "constant");
    if (callee.kind === "name" && !isLocal) return this.callName(callee, body.arguments(written));
    return body.recorder.callValue(
      { word, name: name || "operator()" },
      body.evaluate(callee),
      body.arguments(written),
    );
  }

  private withTemplateArguments(args: Arguments, segment: Segment | undefined): Arguments {
    const { evaluator, context } = this.body;
    const templateArguments = segment?.args?.map((type) => evaluator.resolver.type(type, context));
    return templateArguments ? { ...args, templateArguments } : args;
  }

  private launch(word: Word, written: Expression, args: Arguments): Result {
    const { body } = this;
    const isWrapped =
      written.kind === "call" && written.callee.kind === "name" && PASS_THROUGH.has(spellName(written.callee));
    const kernel = (isWrapped ? written.args[0] : undefined) ?? written;
    const name = kernel.kind === "name" ? kernel : undefined;
    const site: Site = { word, name: name ? spellName(name) : "a kernel", kind: "launch" };
    body.recorder.unevaluated++;
    const value = body.evaluate(kernel);
    body.recorder.unevaluated--;
    const functions = value?.kind === "functions" ? value.functions : [];
    if (!body.recorder.callBest(site, functions, this.withTemplateArguments(args, name?.path.at(-1))))
      body.recorder.add(site, { args: args.values });
    return UNKNOWN;
  }

  /** Records the call if a library runs its callables on the device. */
  private offload(word: Word, name: string, { values }: Arguments): boolean {
    const { frames, lookup, callables, offloading } = this.body.evaluator;
    if (!values.some((value) => value?.isCallable) || !offloads(name, values, offloading)) return false;
    const any = ANY_ARGUMENTS;
    const targets = values.flatMap((value): Frame[] => {
      if (value?.kind === "closure") return [frames.ofClosure(value, any)];
      const self = value?.kind === "instance" && value.pointers === 0 ? value : undefined;
      const functions =
        value?.kind === "functions" ? value.functions : self && lookup.member(self.class, "operator()")?.functions;
      return [...new Set(functions?.map((each) => callables.of(each)))].map((each) =>
        frames.ofFunction(each, { ...any, self }),
      );
    });
    const doubt = targets.length > values.filter((value) => value?.isCallable).length ? "overload" : undefined;
    this.body.recorder.add({ word, name, kind: "offload", doubt }, { targets, args: values });
    return true;
  }

  private callName(callee: Name, given: Arguments): Result {
    const { evaluator, recorder, context, frame } = this.body;
    const { resolver } = evaluator;
    const { at: word, path } = callee;
    const name = spellName(callee);
    if (PASS_THROUGH.has(name) && given.values.length === 1) return () => given.values[0];
    if (this.offload(word, name, given)) return UNKNOWN;
    const fromLibrary = libraryResult(name, undefined, given.values);
    if (fromLibrary) return () => fromLibrary;
    const meaning = resolver.meaning(callee, context);
    const { found } = meaning;
    const last = path.at(-1) as Segment;
    if (found?.others[0]?.kind === "variable" || meaning.type?.value?.kind === "functions")
      return recorder.callValue({ word, name }, this.body.valueOf(callee, meaning), given);
    const namesType = found && (found.functions.length === 0 || found.owner?.name === last.name);
    if (meaning.type || namesType) {
      const type = resolver.deduced(resolver.typeNamed(callee, meaning, context), given.values);
      recorder.construct(word, type, given);
      recorder.destroy(word, type);
      return () => type;
    }
    const args = { ...this.withTemplateArguments(given, last), self: meaning.owner ?? frame.self };
    const isOpenToOthers = path.length === 1 && !callee.isGlobal && !found?.owner;
    const functions = [
      ...new Set([...(found?.functions ?? []), ...(isOpenToOthers ? this.byArguments(last.name, args.values) : [])]),
    ];
    const mayLeave =
      isOpenToOthers && functions.length > 0 && mayMeanLibrary(name, args.values, frame.file, evaluator.project);
    if (mayLeave) recorder.add({ word, name, doubt: "overload" }, { args: args.values, dispatch: "unknown" });
    const doubt = mayLeave || (!found?.owner && this.hasUnseenRival(callee, functions, args)) ? "overload" : undefined;
    const result = recorder.callBest({ word, name, doubt, isStatic: path.length > 1 }, functions, args);
    if (result) return result;
    const isUnknown =
      meaning.isDependent ||
      functions.length > 0 ||
      (evaluator.project.declarations.functionsNamed(name).length > 0 &&
        !sideOfBuiltin(name) &&
        args.values.includes(undefined));
    recorder.add({ word, name }, { args: args.values, dispatch: isUnknown ? "unknown" : undefined });
    const vector = /^make_(\w+[1-4])$/.exec(name)?.[1];
    return vector ? () => named("foreign", vector) : UNKNOWN;
  }

  private byArguments(name: string, values: readonly Value[]): readonly FunctionDeclaration[] {
    const { lookup, resolver } = this.body.evaluator;
    return lookup.inNamespaces(resolver.associatedNamespaces(values), name, this.body.frame.file)?.functions ?? [];
  }

  /** The runtime's own overloads, a using-declaration, or a namespace that an argument of unknown type brings in. */
  private hasUnseenRival(
    callee: Name,
    functions: readonly FunctionDeclaration[],
    { values, isOpen }: Arguments,
  ): boolean {
    const { project, lookup } = this.body.evaluator;
    const name = callee.path.at(-1)?.name ?? "";
    if (functions.length === 0) return false;
    const isPlain = values.every((value) => value?.kind !== "instance");
    if (sideOfBuiltin(name) && !LIBRARY_ONLY.test(name) && isPlain && !this.hidesGlobals(callee, functions))
      return true;
    if (callee.path.length > 1 || !(isOpen || values.includes(undefined))) return false;
    const namesakes = lookup.inSight(project.declarations.functionsNamed(name), this.body.frame.file);
    return (
      namesakes.length > functions.length &&
      namesakes.some(
        (other) =>
          other.owners.every(({ kind }) => kind === "namespace") &&
          other.owners.length > 0 &&
          !functions.some(({ qualifiedName }) => qualifiedName === other.qualifiedName) &&
          other.parameters.some(({ type }) =>
            type.some(({ text }) => project.declarations.classesNamed(text).length > 0),
          ),
      )
    );
  }

  /** Whether the functions are those of a named namespace, or of one around the caller. */
  private hidesGlobals({ local, path }: Name, functions: readonly FunctionDeclaration[]): boolean {
    const scope = `${this.body.frame.scope}::`;
    return (
      !local &&
      (path.length > 1 ||
        functions.every(({ owners }) => pathOf(owners) !== "" && scope.startsWith(`${pathOf(owners)}::`)))
    );
  }

  private callMember(callee: Member, written: readonly Expression[]): Result {
    const { body } = this;
    const { at: word, segment, isArrow, object: receiver } = callee;
    const { name } = segment;
    const object = body.objectOf(callee);
    const given = body.arguments(written);
    if (this.offload(word, name, given)) return UNKNOWN;
    if (object?.kind === "closure") return body.recorder.callValue({ word, name }, object, given);
    if (object?.kind === "instance") {
      const found = body.evaluator.lookup.member(object.class, name);
      if (found?.others[0]?.kind === "variable")
        return body.recorder.callValue({ word, name }, body.member(callee, object), given);
      const isStatic =
        !isArrow && receiver.kind === "name" && receiver.local !== undefined && !receiver.local.type.isReference;
      const args = { ...this.withTemplateArguments(given, segment), self: object };
      const result = body.recorder.callBest({ word, name, isStatic }, found?.functions ?? [], args);
      if (result) return result;
    }
    if (object?.kind === "foreign")
      body.recorder.add({ word, name: `${object.name}::${name}` }, { args: given.values });
    else
      body.recorder.add(
        { word, name, doubt: object ? undefined : "receiver" },
        { args: given.values, dispatch: "unknown" },
      );
    return () => libraryResult(name, object, given.values);
  }

  /** `undefined` if the project has no operator that fits. */
  operator(word: Word, operator: string, values: readonly Value[], areLvalues: readonly boolean[]): Result | undefined {
    const { evaluator, recorder, frame, context } = this.body;
    const name = `operator${operator}`;
    const [left] = values;
    const self = left?.kind === "instance" && left.pointers === 0 ? left : undefined;
    const members = (self && evaluator.lookup.member(self.class, name)?.functions) ?? [];
    const outer =
      operator === "=" || operator === "[]"
        ? undefined
        : evaluator.lookup.unqualified(name, frame.scope, frame.file, context.namespaces);
    const free =
      operator === "=" || operator === "[]"
        ? []
        : [...(outer?.owner ? [] : (outer?.functions ?? [])), ...this.byArguments(name, values)];
    const [, right] = values;
    const copies = operator === "=" && (!right || (right.kind === "instance" && right.class === self?.class));
    const fitting =
      copies && right
        ? members.filter(({ parameters: [only] }) => only?.type.some(({ text }) => text === self?.class.name))
        : members;
    // A type from elsewhere brings operators of its own, and the compiler writes an assignment.
    const isForeign = (value: Value): boolean => !value || (value.kind === "foreign" && !sideOfBuiltin(value.name));
    const doubt = (copies && !right) || (fitting.length === 0 && values.some(isForeign)) ? "overload" : undefined;
    if (
      doubt &&
      !values.some((value) => value?.kind === "instance" || (value && !isForeign(value) && value.kind === "foreign"))
    )
      return undefined;
    const functions = [...new Set([...fitting, ...free])];
    return recorder.callBest(
      { word, name, doubt },
      functions,
      { values: values.slice(1), areLvalues: areLvalues.slice(1), self },
      { values, areLvalues },
    );
  }
}
