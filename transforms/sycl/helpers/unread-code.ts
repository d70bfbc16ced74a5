// What the call graph passes over: the members of a local class, and a template's calls of itself.
import {
  type Callable,
  codeOf,
  contains,
  type DeviceCode,
  type FunctionDeclaration,
  itemsIn,
  type Project,
  type Token,
  type Use,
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

const LONGEST_CYCLE = 4;

/** Whether an overload, a specialisation or an `if constexpr` may end a recursion through it at compile time. */
function mayEndRecursion(definition: FunctionDeclaration, project: Project): boolean {
  const { file, name } = definition;
  return (
    withMacroBodies(file.tokensIn(definition), project).some(isConstantIf) ||
    project.includes
      .inSight(project.declarations.functionsNamed(name), file)
      .some((each) => each.isDefinition && each !== definition)
  );
}

/** A call by a bare name. Another may mean a member of another instantiation. */
function isBareCall({ kind, doubt, at }: Use, callee: Callable): boolean {
  const { tokens = [], index = 0, token } = (kind === "call" && !doubt && cursorAt(at)) || {};
  const isQualified = /^(?:::|\.|->|template)$/.test(tokens[index - 1]?.text ?? "");
  return token !== undefined && token.text === callee.definition?.name && !isQualified;
}

/** A template that calls itself at run time, directly or through a few other functions among `all`. */
export function templateRecursionOf(
  { callable, uses }: DeviceCode,
  all: ReadonlyMap<Callable, DeviceCode>,
  project: Project,
): Restriction[] {
  const outermost = outermostOf(callable);
  if (!outermost.definition?.templateParameters.length) return [];
  const seen = new Set<Callable>();
  const leadsBack = (use: Use, depth: number): boolean =>
    use.callees.some((callee) => {
      if (!callee.definition || use.doubt || seen.has(callee)) return false;
      if (callee !== outermost) seen.add(callee);
      const next = depth < LONGEST_CYCLE ? all.get(callee)?.uses : [];
      const isOnCycle = callee === outermost || (next ?? []).some((each) => leadsBack(each, depth + 1));
      return isOnCycle && isBareCall(use, callee) && !mayEndRecursion(callee.definition, project);
    });
  const call = uses.find((use) => leadsBack(use, 1));
  const message = `${outermost.name} calls itself, which device code cannot`;
  const help = "Write it as a loop, or bound its depth with a template parameter.";
  return call ? [{ at: call.at, reason: "recursion", message, help }] : [];
}

const isConstantIf = ({ text }: Token, index: number, tokens: readonly Token[]): boolean =>
  text === "if" && tokens[index + 1]?.text !== "(";
