// What the call graph passes over: the members of a local class, and a template's calls of itself.
import {
  codeOf,
  contains,
  type DeviceCode,
  type FunctionDeclaration,
  itemsIn,
  type Project,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { declaresAt } from "../../helpers/locals.ts";
import { cursorAt } from "../../helpers/places.ts";
import { localClassesIn } from "../../host-device/helpers/local-classes.ts";
import { mayLackWord } from "./macro-definitions.ts";
import { outermostOf } from "./possible-calls.ts";
import type { Restriction } from "./restrictions.ts";

/** A word that the device may lack, in a class that the function defines. */
export function unprovenInLocalClass(definition: FunctionDeclaration, project: Project): Token | undefined {
  const { file } = definition;
  if (!/\b(?:struct|class|union)\b/.test(codeOf(definition))) return undefined;
  const bodies = localClassesIn(file).map(({ body }) => body);
  const tokens = file.tokensIn(definition);
  const declared = new Set(tokens.flatMap(({ text }, index) => (declaresAt(tokens, index) ? text : [])));
  return bodies
    .filter((body) => contains(definition, body))
    .flatMap((body) => withMacroBodies(itemsIn(tokens, body), project))
    .find((word, index, all) => word.text !== "static" && !declared.has(word.text) && mayLackWord(word, index, all));
}

/** With no overload, specialisation or `if constexpr` to end it at compile time, the recursion is at run time. */
export function templateRecursionOf({ callable, uses }: DeviceCode, project: Project): Restriction[] {
  const outermost = outermostOf(callable);
  const { definition, name } = outermost;
  if (!definition?.templateParameters.length) return [];
  const call = uses.find(({ kind, callees, doubt, at }) => {
    if (kind !== "call" || doubt || !callees.includes(outermost)) return false;
    const { tokens = [], index = 0, token } = cursorAt(at) ?? {};
    return token?.text === name && !/^(?:::|\.|->|template)$/.test(tokens[index - 1]?.text ?? "");
  });
  if (!call || withMacroBodies(definition.file.tokensIn(definition), project).some(isConstantIf)) return [];
  const rivals = project.includes.inSight(project.declarations.functionsNamed(name), definition.file);
  if (rivals.some((each) => each.isDefinition && each !== definition)) return [];
  const help = "Write it as a loop, or bound its depth with a template parameter.";
  return [{ at: call.at, reason: "recursion", message: `${name} calls itself, which device code cannot`, help }];
}

const isConstantIf = ({ text }: Token, index: number, tokens: readonly Token[]): boolean =>
  text === "if" && tokens[index + 1]?.text !== "(";
