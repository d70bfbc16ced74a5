// nvcc proves a template or a macro only for the types that its own units give it.
import {
  type Branch,
  BUILTIN_TYPES,
  closingBracket,
  type Directive,
  enclosingBranches,
  type FunctionDeclaration,
  isKeyword,
  type Place,
  type Project,
  type ProjectContext,
  sideOfBuiltin,
  skipGroup,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { typePartsOf } from "../../helpers/declared-types.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { isForHipAlone } from "../../helpers/hip-units.ts";
import { declaresAt, localsFor } from "../../helpers/locals.ts";
import { declarationsOf } from "../../helpers/names.ts";
import { namesTested } from "../../helpers/nvcc-tests.ts";
import { cursorAt } from "../../helpers/places.ts";
import { statementAt } from "../../helpers/statements.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";
import { useWithType } from "../helpers/instance-types.ts";
import { findIn, pointeeWords } from "./intrinsic-types.ts";
import type { SeesAfterwards } from "./library-headers.ts";
import { isProvenByCuda } from "./losses.ts";

const OPERATOR = /^(?:[-+*/%^|]=?|<<|[=!]=)$/;
const FOR_FEW_TYPES = /^(?:__ldg|atomic[A-Z]\w+)$/;
const NUMBER =
  /^(?:(?:(?:un)?signed|char|short|int|long|float|double|bool|u(?:char|short|int|long)|u?int\d+_t|size_t|ptrdiff_t)\b ?)+$/;
const INTEGER = "int|unsigned(?: long long)?(?: int)?|uint|u?int32_t";

/** The types for which HIP's functions have an overload. The others that it has take any number. */
const OVERLOADS: readonly [name: RegExp, types: RegExp][] = [
  [/^atomic(?:Add|Sub|Exch|Min|Max)(?:_system)?$/, new RegExp(`^(?:${INTEGER}|float|double)$`)],
  [/^atomic(?:Inc|Dec)/, /^(?:unsigned(?: int)?|uint|uint32_t)$/],
  [/^atomic/, new RegExp(`^(?:${INTEGER})$`)],
  [/^__ldg$/, new RegExp(`(?!bool)${NUMBER.source}|^(?:(?:u?char|short|u?int|float)[24]|ushort2|double2)$`)],
  [/^(?:abs|modf|sincos\w*)$/, /^(?:int|float|double)$/],
];

/** The types that the call is known to take, whichever the arguments are. */
function typesFor({ kind, text, file }: Token, { declarations, includes }: Project): RegExp | undefined {
  const own = includes.inSight(declarations.functionsNamed(text), file);
  if (own.length === 0)
    return kind !== "word" || sideOfBuiltin(text) || text.startsWith("__")
      ? (OVERLOADS.find(([name]) => name.test(text))?.[1] ?? NUMBER)
      : undefined;
  const lists = own.map(({ parameters }) => parameters.flatMap(({ type }) => type.map((word) => word.text)));
  const takesNumbers = lists.every(
    (words) => `${words}` === `${lists[0]}` && words.every((word) => BUILTIN_TYPES.has(word) || word === "const"),
  );
  return takesNumbers ? NUMBER : undefined;
}

/** What a type or an operand comes down to, with pointers and qualifiers left aside. */
function typesOf(code: readonly Token[], project: Project, seen = new Set<string>()): string[] {
  const { declarations, includes } = project;
  const found: string[] = [];
  const builtIn = code.filter(({ text }) => BUILTIN_TYPES.has(text)).map(({ text }) => text);
  for (let at = 0; at < code.length; at++) {
    const word = code[at] as Token;
    const { kind, text, file, start } = word;
    if (text === "[") at = skipGroup(code, at) - 1;
    const next = code[code[at + 1]?.text === "[" ? skipGroup(code, at + 1) : at + 1]?.text ?? "";
    if (kind !== "word" || isKeyword(text) || text.startsWith("__") || /^(?:\.|->|::)$/.test(next)) continue;
    // The users of an outer template are asked in turn.
    if (seen.has(text) || !seen.add(text) || file.functionAt(start)?.templateParameters.includes(text)) continue;
    const locals = localsFor(word).map(({ type, rest }) => (type.some((each) => each.text === "auto") ? rest : type));
    const meanings =
      locals.length > 0
        ? locals
        : [
            ...includes.inSight(declarations.othersNamed(text), file).map((each) => typePartsOf(each).tokens),
            ...includes
              .inSight(declarations.functionsNamed(text), file)
              .filter((each) => !each.isConstructor)
              .map(({ returnType }) => returnType),
            ...(file.shapes(text) ? [withMacroBodies([word], project).slice(1)] : []),
          ];
    if (meanings.length > 0) found.push(...meanings.flatMap((each) => typesOf(each, project, seen)));
    else found.push(/^[xyzw]$/.test(text) ? "int" : text);
  }
  return builtIn.length > 0 ? [builtIn.join(" "), ...found] : found;
}

/** The template arguments and the arguments that follow the name. */
function argumentsOf(tokens: readonly Token[], index: number): Token[][] {
  const open = tokens[index + 1]?.text === "<" ? skipGroup(tokens, index + 1) : index + 1;
  const values = tokens[open]?.text === "(" ? tokens.slice(open + 1, closingBracket(tokens, open)) : [];
  return [tokens.slice(index + 2, Math.max(open - 1, 0)), values].flatMap((list) =>
    list.length > 0 ? splitAtCommas(list) : [],
  );
}

/** The macro or the template around the call or operator, if its users decide the types of the operands. */
function deciderOf(
  tokens: readonly Token[],
  index: number,
  project: Project,
): Directive | FunctionDeclaration | undefined {
  const token = tokens[index] as Token;
  const { kind, text, file, start } = token;
  const [macro, owner] = [file.directiveAt(start), file.functionAt(start)];
  if (kind === "word" ? isKeyword(text) || NUMBER.test(text) || (macro && index === 0) : !OPERATOR.test(text))
    return undefined;
  const isBinary = /[\w)\]]$/.test(tokens[index - 1]?.text ?? "") && !(text === "*" && declaresAt(tokens, index + 1));
  if (kind !== "word" && !isBinary) return undefined;
  const operands = kind === "word" ? argumentsOf(tokens, index).flat() : statementAt(tokens, index);
  if (macro) {
    // It may also end in a function's name, and leave the arguments to its user.
    if (index === tokens.length - 1 && (sideOfBuiltin(text) || project.declarations.functionsNamed(text).length > 0))
      return macro;
    const parameters = project.macros.definitionsOf(macro.subject).flatMap((each) => each.read().parameters ?? []);
    return operands.some((each) => [...parameters, "__VA_ARGS__"].includes(each.text)) ? macro : undefined;
  }
  if (!owner?.body || start < owner.body.start || owner.templateParameters.length === 0) return undefined;
  if (owner.templateParameters.includes(text) || declaresAt(tokens, index)) return undefined;
  const object =
    /^(?:\.|->)$/.test(tokens[index - 1]?.text ?? "") && tokens[index + 1]?.text === "("
      ? tokens.slice(index - 2, index - 1)
      : [];
  const { names } = new TypeClosure(project, token).add([...object, ...operands]);
  return owner.templateParameters.some((each) => names.has(each)) ? owner : undefined;
}

const hasCodeForHip = ({ files }: Project): boolean =>
  files.some(({ path, text }) => path.endsWith(".hip") || /(?<![A-Z])HIP|hip_runtime/.test(text));

const isWrittenForHip = ({ file, start }: Place, project: Project): boolean =>
  isForHipAlone(file, project) ||
  enclosingBranches(file.branchAt(start)).some(({ conditional }) =>
    namesTested(conditional).some((name) => /(?<![A-Z])HIP/.test(name)),
  );

/** Whether an atomic or `__ldg` gets a type that it may not take, from a file that only HIP reads. */
function hasTypeFromHip(tokens: readonly Token[], index: number, project: Project): boolean {
  const call = tokens[index] as Token;
  const known = FOR_FEW_TYPES.test(call.text) && !call.file.directiveAt(call.start) && typesFor(call, project);
  if (!known) return false;
  const address = pointeeWords(argumentsOf(tokens, index)[0] ?? []);
  const sources = [...new TypeClosure(project, call).add(address).names].flatMap((name) =>
    declarationsOf(name, call.file, project),
  );
  return (
    [call, ...sources].some(({ file }) => isForHipAlone(file, project)) &&
    typesOf(address, project).some((type) => !known.test(type))
  );
}

/** A call or an operator in the branch, to which code that only HIP compiles may give a type that it does not take. */
export function unprovenCallIn(
  gained: Branch,
  lost: readonly Branch[],
  { project, options }: ProjectContext,
  sees: SeesAfterwards,
): Token | undefined {
  const isAlreadyUsed = ({ text }: Token): boolean =>
    lost.some((branch) =>
      findIn(branch, (other) => other.text.replace(/(?<=[^=!])=$/, "") === text.replace(/(?<=[^=!])=$/, "")),
    );
  return findIn(gained, (call, index, tokens) => {
    if (!options.isGuided && hasTypeFromHip(tokens, index, project)) return sees(call);
    // With -p, the compiler's error takes the change back.
    const isAsked = FOR_FEW_TYPES.test(call.text) || (!options.isGuided && call.kind !== "directive");
    const user = isAsked && deciderOf(tokens, index, project);
    if (!user || !sees(call) || isAlreadyUsed(call)) return false;
    const known = typesFor(call, project);
    // The search is long, and without such code only a direct use can count.
    if (!known && !FOR_FEW_TYPES.test(call.text) && !project.derive(hasCodeForHip)) return false;
    const mayNotFit = (mention: Place): boolean => {
      const use = cursorAt(mention);
      if (!use || !sees(mention) || isProvenByCuda(use.token, project)) return false;
      // Further off, names alone link the two, and code for plain compilers has many namesakes.
      const isDirect = use.token.text === ("subject" in user ? user.subject : user.name);
      if (!(isDirect && known) && !FOR_FEW_TYPES.test(call.text) && !isWrittenForHip(mention, project)) return false;
      return (
        !known ||
        argumentsOf(use.tokens, use.index)
          .map((each) => (FOR_FEW_TYPES.test(call.text) ? pointeeWords(each) : each))
          .some((each) => typesOf(each, project).some((type) => !known.test(type)))
      );
    };
    return useWithType(user, mayNotFit, project) !== undefined;
  });
}
