// A host/device caller instantiates both overloads of a template, each with arguments that may be for the other side.
import {
  contains,
  type FunctionDeclaration,
  itemsIn,
  memo,
  type Place,
  type Project,
  type Side,
  skipGroup,
  type Token,
} from "../../../src/unstable.ts";
import { findMention } from "../../helpers/first-mention.ts";
import { cursorAt } from "../../helpers/places.ts";
import { statementAt } from "../../helpers/statements.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";
import { useWithType } from "../helpers/instance-types.ts";
import { HOST_CLASS } from "./implicit-calls.ts";
import { NameFacts } from "./name-facts.ts";

/** The name with its arguments of both kinds. A member gets its types from the object too. */
function typeTokensAt(mention: Place): readonly Token[] {
  const { tokens = [], index = 0 } = cursorAt(mention) ?? {};
  if (/^(?:\.|->|::)$/.test(tokens[index - 1]?.text ?? "") && tokens[index + 1]?.text !== "<")
    return statementAt(tokens, index);
  let end = index + 1;
  for (const opening of ["<", "(", "{"]) if (tokens[end]?.text === opening) end = skipGroup(tokens, end);
  return tokens.slice(index + 1, end);
}

/** Whether the types at a use lead to a class that code of the side may be unable to make, copy, index or walk. */
function hasClassOfOtherSide(mention: Place, side: Side, project: Project): boolean {
  const closure = new TypeClosure(project, mention, true).add(typeTokensAt(mention));
  if (side === "device" && [...closure.foreign].some((name) => HOST_CLASS.test(name))) return true;
  const facts = new NameFacts(project, mention.file);
  return [...closure.classes].some(({ file, body }) =>
    itemsIn(file.functions.items, body).some(
      (each) => (each.isConstructor || /^(?:operator\S|begin$|end$)/.test(each.name)) && !facts.hasFormFor(each, side),
    ),
  );
}

/** Whether the code runs on that side alone, so that the types of its calls suit it. */
function isFor(side: Side, mention: Place, project: Project): boolean {
  const { file, start } = mention;
  const user = file.functionAt(start);
  if (!user || user.lambdas.some((lambda) => contains(lambda, mention))) return false;
  const { space } = project.spaces.of(user);
  if (side === "host") return /^(?:host|unmarked)$/.test(space) && !isKernel(mention, project);
  return space === "device" || space === "kernel" || isKernel(mention, project);
}

function isKernel(mention: Place, { declarations, spaces }: Project): boolean {
  const [first] = declarations.functionsNamed(mention.file.codeIn(mention));
  return first !== undefined && spaces.of(first).space === "kernel";
}

const hasTemplateArguments = ({ file, end }: Place): boolean => /^\s*</.test(file.code.slice(end, end + 8));

const verdicts = (): Record<Side, Map<Place, boolean>> => ({ host: new Map(), device: new Map() });

/** As in a wrapper for logging. `printf` takes no class with constructors of its own. */
function onlyPrints({ file, body }: FunctionDeclaration): boolean {
  const code = body ? file.tokensIn(body).filter(({ kind }) => kind !== "directive") : [];
  return /^\{(?: printf \( [\w\s,.]* \) ;)+ \}$/.test(
    code.map(({ kind, text }) => (kind === "string" ? "s" : text)).join(" "),
  );
}

/** A use that may give the template a class of the other side, directly or through other templates. */
export function useWithOtherSideClass(
  definition: FunctionDeclaration,
  side: Side,
  project: Project,
): Place | undefined {
  if (onlyPrints(definition)) return undefined;
  const known = project.derive(verdicts)[side];
  const hasSuchClass = (use: Place): boolean =>
    memo(known, use, () => !isFor(side, use, project) && hasClassOfOtherSide(use, side, project));
  const { name, file, parameters } = definition;
  // No call names an operator, so the classes that it takes stand for it.
  const operands = /^\w+$/.test(name) ? [] : parameters.flatMap(({ type }) => type.map(({ text }) => text));
  return (
    useWithType(definition, hasSuchClass, project) ??
    operands
      .filter((word) => project.declarations.classesNamed(word).length > 0)
      .map((word) => findMention(project, word, file, hasTemplateArguments, hasSuchClass))
      .find(Boolean)
  );
}
