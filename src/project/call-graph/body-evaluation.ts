import { memo } from "../../memo.ts";
import { codeOf } from "../../syntax/place.ts";
import { wordSet } from "../../text/keywords.ts";
import type { OtherDeclaration } from "../declarations.ts";
import { CallEvaluation } from "./call-evaluation.ts";
import { CallRecorder, NO_ARGUMENTS } from "./call-recorder.ts";
import {
  type Declaration,
  type Expression,
  type LambdaCode,
  type Local,
  type Member,
  type Name,
  type Operation,
  spellName,
} from "./code.ts";
import type { Evaluation } from "./evaluation.ts";
import type { Closure, Frame, Instance, Run, Setting, Value } from "./frame.ts";
import { ANY_ARGUMENTS } from "./frames.ts";
import { isOnDevice, libraryValue } from "./libraries.ts";
import type { Found } from "./lookup.ts";
import type { Arguments } from "./overloads.ts";
import type { Program } from "./program.ts";
import type { Context, Meaning } from "./resolver.ts";
import { needsRunTime } from "./static-constants.ts";
import { closuresIn, either, keyOf, named, withPointers } from "./values.ts";

const COMPARISONS = wordSet("== != < > <= >= && || ! and or not");
const LOGICAL = wordSet("&& || ! and or not");
const ARITHMETIC = ["double", "float"];
const MATH_FUNCTION =
  /^(?:std::)?(?:f?abs|fm(?:ax|in)|sqrt|cbrt|pow|exp2?|log(?:2|10)?|a?(?:sin|cos|tan)h?|erfc?|floor|ceil|round|trunc)f?$/;
const IS_LAMBDA = /^[^=]*\bauto\b[^=]*=\s*\[/;
/** How many default arguments and member initialisers may lead to each other. */
const DEEPEST_DEFAULT = 3;

const isLvalue = (expression: Expression): boolean =>
  expression.kind === "name" ||
  expression.kind === "member" ||
  (expression.kind === "operator" &&
    (expression.operator === "[]" || (expression.operator === "*" && expression.operands.length === 1)));

/** Where an `#if` makes a variable a constant in some builds only, the version that asks more of the device. */
function variableAmong({ others }: Found, { macros }: Program): OtherDeclaration | undefined {
  const [first, ...versions] = others.filter(({ kind }) => kind === "variable");
  const isConstant = (each: OtherDeclaration): boolean =>
    each.file.tokensIn(each).some(({ text }) => macros.expandingTo(["const", "constexpr"]).has(text));
  return (first && versions.length > 0 && isConstant(first) && versions.find((each) => !isConstant(each))) || first;
}

function isStatic(member: OtherDeclaration, { macros }: Program): boolean {
  const spellings = macros.expandingTo(["static"]);
  return (/^[^{]*/.exec(codeOf(member))?.[0].match(/\w+/g) ?? []).some((word) => spellings.has(word));
}

/** Evaluates the expressions of one frame. */
export class BodyEvaluation {
  readonly recorder: CallRecorder;
  readonly context: Context;
  readonly #calls: CallEvaluation;
  /** How often the code has read its object so far. */
  #objectReads = 0;
  /** In the initialiser of a `void*`, such as a launch's array of arguments. Nothing can be called through that. */
  #isUntyped = false;

  constructor(
    readonly evaluator: Evaluation,
    readonly frame: Frame,
    private readonly run: Run,
    private readonly depth = 0,
  ) {
    const { scope, file, types } = frame;
    this.context = { scope, file, types, namespaces: run.code?.namespaces, evaluate: (each) => this.evaluate(each) };
    this.recorder = new CallRecorder(evaluator, run, (...args) => this.evaluateDefault(...args));
    this.#calls = new CallEvaluation(this);
  }

  evaluateBody(): void {
    const { code, locals } = this.run;
    const { args, self, callable } = this.frame;
    if (!code) return;
    code.parameters.forEach((local, index) => {
      locals.set(
        local,
        args[index] ?? (local.type.isPack ? undefined : this.evaluator.resolver.type(local.type, this.context)),
      );
    });
    for (const statement of code.statements)
      if (statement.kind === "call") this.#calls.call(statement);
      // An object that stands alone is the condition of an `if` or a loop.
      else if (statement.kind === "name" || statement.kind === "member")
        this.recorder.convert(statement.at, this.evaluate(statement), named("builtin", "bool"));
      else this.evaluate(statement);
    const { definition } = callable;
    const [word] =
      self && (definition?.isConstructor || definition?.isDestructor)
        ? definition.file.tokensIn(definition.namePlace)
        : [];
    if (!word || !self) return;
    const initialized = code.statements.flatMap((each) =>
      each.kind === "initialize" ? [each.name.path.at(-1)?.name] : [],
    );
    const parts = this.recorder.partsOf(self);
    const isPart = (name = ""): boolean =>
      parts.some(([part]) => part === name) ||
      this.evaluator.lookup.ownMember(self.class, name)?.others[0]?.kind === "variable";
    // An initializer that names no part delegates, or names a base through an alias.
    if (!initialized.every(isPart)) return;
    for (const [name, part] of parts)
      if (definition?.isDestructor) this.recorder.destroy(word, part);
      else if (!initialized.includes(name)) this.recorder.construct(word, part, NO_ARGUMENTS);
    if (definition?.isConstructor) this.recorder.initializeMembers(self, initialized);
  }

  /** Its calls count as this frame's, but its names mean what they do where it is written. */
  private evaluateDefault({ local, args, form }: Declaration, setting: Setting, self: Instance | undefined): void {
    if (this.depth >= DEEPEST_DEFAULT || this.recorder.unevaluated > 0) return;
    const frame = { ...this.frame, ...setting, self };
    const there = new BodyEvaluation(this.evaluator, frame, { ...this.run, code: undefined }, this.depth + 1);
    const given = there.arguments(args);
    const type = this.evaluator.resolver.type(local.type, there.context);
    if (type?.kind === "instance" && (form === "direct" || given.values[0]?.kind === "builtin"))
      there.recorder.construct(local.at, type, given);
  }

  evaluate(expression: Expression): Value {
    const { recorder } = this;
    switch (expression.kind) {
      case "name":
        return this.name(expression);
      case "call":
        return this.#calls.call(expression)();
      case "member":
        return this.member(expression, this.objectOf(expression));
      case "operator":
        return this.operate(expression);
      case "builtin":
        return named("builtin", expression.name);
      case "this":
        this.#objectReads++;
        return withPointers(this.frame.self, 1);
      case "lambda":
        return this.close(expression.code);
      case "spread":
        return this.evaluate(expression.operand);
      case "unevaluated": {
        recorder.unevaluated++;
        const value = this.evaluate(expression.operand);
        recorder.unevaluated--;
        return value;
      }
      case "cast":
      case "new": {
        const type = this.evaluator.resolver.type(expression.type, this.context);
        const args = this.arguments(expression.args);
        if (!expression.type.isReference) recorder.construct(expression.at, type, args);
        if (expression.kind === "cast") return type;
        if (!type || type.kind === "closure") recorder.store(expression.at, args.values);
        return withPointers(type, 1);
      }
      default:
        this.execute(expression);
        return undefined;
    }
  }

  private execute(statement: Expression): void {
    const { recorder, frame } = this;
    if (statement.kind === "declare") this.declare(statement);
    else if (statement.kind === "list")
      for (const item of statement.items) {
        const value = this.evaluate(item);
        if ("at" in item && recorder.unevaluated === 0) recorder.store(item.at, [value]);
      }
    else if (statement.kind === "keyword")
      recorder.add({ word: statement.at, name: statement.at.text, kind: "keyword" });
    else if (statement.kind === "delete")
      recorder.destroy(statement.at, withPointers(this.evaluate(statement.operand), -1), false);
    else if (statement.kind === "initialize") {
      const { name, args } = statement;
      const meaning = this.evaluator.resolver.meaning(name, this.context);
      const [member] = meaning.found?.others.filter(({ kind }) => kind === "variable") ?? [];
      const values = this.arguments(args);
      if (member && this.evaluator.sources.typeOf(member, name.at.text).isReference) return;
      if (!member && !meaning.found) return;
      const type = member
        ? this.variable(meaning.found, name.at.text, frame.self)
        : this.evaluator.resolver.typeNamed(name, meaning, this.context);
      recorder.construct(name.at, type, values);
    } else if (statement.kind === "return") {
      const { operand, at } = statement;
      const { definition } = frame.callable;
      const declared = definition && this.evaluator.sources.returnTypeOf(definition);
      const type =
        declared?.base?.kind === "unevaluated" || !declared
          ? undefined
          : this.evaluator.resolver.type(declared, this.context);
      if (operand.kind === "list" && type?.kind === "instance")
        recorder.construct(at, type, this.arguments(operand.items));
      else {
        const value = this.evaluate(operand);
        this.run.results.push(value);
        if (value?.kind === "builtin" && type?.kind === "instance") recorder.construct(at, type, { values: [value] });
        else recorder.convert(at, value, type);
        const isCopied = isLvalue(operand) && value?.kind === "instance" && type?.kind === "instance";
        if (isCopied && value.class === type.class && !declared?.isReference && closuresIn(value).length === 0)
          recorder.construct(at, type, { values: [value], areLvalues: [operand.kind !== "name" || !operand.local] });
      }
    }
  }

  arguments(expressions: readonly Expression[]): Arguments {
    const values: Value[] = [];
    let isOpen = false;
    for (const expression of expressions) {
      const value = this.evaluate(expression);
      if (expression.kind !== "spread") values.push(...(isOpen ? [] : [value]));
      else if (value?.kind === "pack" && !isOpen) values.push(...value.items);
      else isOpen = true;
    }
    const isPlain = expressions.every(({ kind }) => kind !== "spread");
    return { values, isOpen, areLvalues: isPlain ? expressions.map(isLvalue) : undefined };
  }

  private declare({ local, args, form, storage }: Declaration): void {
    const { type, at } = local;
    const [earlier, objectReads] = [this.run.edges.length, this.#objectReads];
    const declared = this.evaluator.resolver.type(type, this.context);
    this.#isUntyped = declared?.kind === "builtin" && declared.name === "void";
    const given = this.arguments(args);
    this.#isUntyped = false;
    let [value] = given.values;
    if (form === "element") value = this.elementOf(local, value);
    const held = this.evaluator.resolver.deduced(declared, given.values);
    this.run.locals.set(local, type.base ? held : args.length === 1 ? value : undefined);
    if (closuresIn(this.run.locals.get(local)).length === 0 && !held) this.recorder.store(at, given.values);
    const readsObject = this.#objectReads > objectReads;
    if (storage && (readsObject || needsRunTime(held, this.run.edges.slice(earlier), this.evaluator, this.recorder)))
      this.execute({ kind: "keyword", at: storage });
    // The device needs a function whose address it takes, though calls through the pointer are not followed.
    if (declared?.kind === "builtin" && declared.name === "function" && value?.kind === "functions")
      this.recorder.callBest({ word: at, name: value.functions[0]?.name ?? at.text }, value.functions, ANY_ARGUMENTS);
    if (type.isReference || form === "storage" || form === "element") return;
    // The result of a call or an operator is built in place.
    const isBuilt =
      form === "copy" && args[0]?.kind !== "name" && value?.kind !== "builtin" && held?.kind === "instance";
    if (type.base && !declared && value?.kind === "instance" && this.evaluator.lookup.isPlaceholder(value.class))
      this.recorder.convert(at, value, named("builtin", "number"));
    if (!isBuilt) this.recorder.construct(at, held, given);
    if (type.base) this.recorder.destroy(at, held);
    else if (args[0]?.kind === "call" && closuresIn(value).length === 0) this.recorder.destroy(at, value);
  }

  private elementOf({ at: word }: Local, range: Value): Value {
    if (range?.kind !== "instance" || range.pointers > 0) return withPointers(range, -1);
    const [begin] = ["begin", "end"].map((name) =>
      this.recorder.callBest({ word, name }, this.evaluator.lookup.member(range.class, name)?.functions ?? [], {
        values: [],
        self: range,
      }),
    );
    const iterator = begin?.();
    if (iterator?.kind !== "instance" || iterator.pointers > 0) return withPointers(iterator, -1);
    this.#calls.operator(word, "!=", [iterator, iterator], [true, true]);
    this.#calls.operator(word, "++", [iterator], [true]);
    return this.#calls.operator(word, "*", [iterator], [true])?.();
  }

  /** Frames that give a lambda the same things share one closure. */
  private close(code: LambdaCode): Closure {
    const { frame } = this;
    const text = codeOf(code.lambda);
    const types = [...frame.types].flatMap(([name, value]) => (value && text.includes(name) ? [value] : []));
    const held = [...[...code.outerLocals].map((local) => this.valueOfLocal(local)), ...types, frame.self];
    const closures = memo(this.evaluator.closures, code, () => new Map());
    const closure = memo(closures, keyOf(held), (): Closure => {
      const wrapped = held.flatMap(closuresIn);
      const core = wrapped[0]?.core ?? code;
      const makers = new Set([frame.callable, ...wrapped.flatMap((each) => [...each.makers])]);
      const key = `λ${this.evaluator.closureCount++}`;
      return { kind: "closure", code, frame, makers, wrapped, core, key, pointers: 0, isCallable: true, depth: 0 };
    });
    for (const local of code.outerLocals) {
      const value = code.captures.get(local.name)?.isByReference === false ? this.valueOfLocal(local) : undefined;
      if (value?.kind === "instance" && closuresIn(value).length === 0)
        this.recorder.construct(code.at, value, { values: [value], areLvalues: [true] });
    }
    const target = this.evaluator.frames.ofClosure(closure, ANY_ARGUMENTS);
    this.recorder.add({ word: code.at, name: "lambda", kind: "lambda" }, { targets: [target] });
    return closure;
  }

  private valueOfLocal(local: Local): Value {
    let frame: Frame | undefined = this.frame;
    while (frame && !frame.run?.locals.has(local)) frame = frame.closure?.frame;
    return frame?.run?.locals.get(local);
  }

  private name(name: Name): Value {
    const { local } = name;
    if (local?.role === "variable" || local?.role === "constant") return this.valueOfLocal(local);
    const meaning = this.evaluator.resolver.meaning(name, this.context);
    const value = this.valueOf(name, meaning);
    const spelling = spellName(name);
    const isFunction = meaning.found ? value?.kind === "functions" && !meaning.type : MATH_FUNCTION.test(spelling);
    if (isFunction && this.evaluator.project.target === "sycl")
      this.recorder.add({ word: name.at, name: spelling, kind: "address" });
    return value;
  }

  valueOf(name: Name, meaning: Meaning): Value {
    const { found, type, isDependent, owner } = meaning;
    const spelling = spellName(name);
    if (type || isDependent) return type?.value?.kind === "functions" ? type.value : undefined;
    const variable = found && variableAmong(found, this.evaluator.project);
    const isGlobal = variable && (!found?.owner || /\bstatic\b/.test(codeOf(variable)));
    if (variable && !isGlobal) this.#objectReads++;
    if (isGlobal || !found) this.recorder.add({ word: name.at, name: spelling, kind: "variable" }, { variable });
    if (variable && !found?.owner && IS_LAMBDA.test(codeOf(variable))) {
      const [initializer] = this.evaluator.sources.variablesAt(variable)[0]?.args ?? [];
      if (initializer?.kind === "lambda") return this.close(initializer.code);
    }
    const known = libraryValue(spelling);
    if (known || !found) return known ?? (spelling.includes("::") ? named("foreign", spelling) : undefined);
    const [first] = found.functions;
    if (first) {
      const key = `${first.file.path}:${first.start}`;
      return { kind: "functions", functions: found.functions, key, pointers: 0, isCallable: true, depth: 0 };
    }
    if (found.others[0]?.kind === "enum") return named("builtin", "number");
    return this.variable(found, name.path.at(-1)?.name ?? "", owner ?? this.frame.self);
  }

  variable(found: Found | undefined, name: string, object: Instance | undefined): Value {
    const variables = found?.others.filter(({ kind }) => kind === "variable").slice(0, 4) ?? [];
    const holder = found?.owner;
    const through = object?.class === holder ? object : undefined;
    return either(
      variables.map((each) => this.evaluator.resolver.typeOfOther(each, name, holder, through, this.frame)),
    );
  }

  /** The object before `.` or `->`. */
  objectOf({ object, isArrow, at }: Member): Value {
    const value = this.evaluate(object);
    if (!isArrow || value?.pointers !== 0) return isArrow ? withPointers(value, -1) : value;
    if (value.kind !== "instance") return undefined;
    const functions = this.evaluator.lookup.member(value.class, "operator->")?.functions ?? [];
    return withPointers(
      this.recorder.callBest({ word: at, name: "operator->" }, functions, { values: [], self: value })?.(),
      -1,
    );
  }

  member({ segment: { name }, at }: Member, object: Value): Value {
    if (object?.kind === "instance") {
      const { lookup, project } = this.evaluator;
      const found = lookup.member(object.class, name);
      // A static member is a global variable, also when an object names it.
      const variable = found && project.target === "sycl" ? variableAmong(found, project) : undefined;
      if (variable && isStatic(variable, project))
        this.recorder.add({ word: at, name, kind: "variable" }, { variable });
      return this.variable(found, name, object);
    }
    const scalar = object?.kind === "foreign" ? /^(float|double|int)[1-4]$/.exec(object.name)?.[1] : undefined;
    return scalar ? named("builtin", scalar) : undefined;
  }

  private operate({ at, operator, operands }: Operation): Value {
    const values = operands.map((operand) => this.evaluate(operand));
    const [left, right] = values;
    if (operator === "?") {
      this.recorder.convert(at, left, named("builtin", "bool"));
      return right;
    }
    if (operator === ":") return either(values);
    if (operator === "&" && values.length === 1) {
      if (left?.kind === "closure" && !this.#isUntyped) this.recorder.store(at, values);
      return left?.kind === "functions" ? left : withPointers(left, 1);
    }
    if (isOnDevice(left)) return operator === "+" || operator === "-" ? left : undefined;
    const isObject = (value: Value): boolean =>
      value?.pointers === 0 && (value.kind === "instance" || value.kind === "foreign");
    const result = values.some(isObject) && this.#calls.operator(at, operator, values, operands.map(isLvalue));
    if (result) return result();
    if (LOGICAL.has(operator)) for (const value of values) this.recorder.convert(at, value, named("builtin", "bool"));
    if (COMPARISONS.has(operator)) return named("builtin", "bool");
    if (operator === "[]" || (operator === "*" && values.length === 1)) return withPointers(left, -1);
    if (operator === "=") this.recorder.convert(at, right, left);
    if (operator === "=" && closuresIn(left).length === 0) this.recorder.store(at, [right]);
    if (operator.endsWith("=") || left?.pointers || values.length === 1) return left;
    if (left?.kind !== "builtin" || right?.kind !== "builtin") return undefined;
    if (left.name === "number" || right.name === "number") return named("builtin", "number");
    const widest = ARITHMETIC.find((name) => name === left.name || name === right.name);
    return named("builtin", widest ?? (left.name === right.name ? left.name : "number"));
  }
}
