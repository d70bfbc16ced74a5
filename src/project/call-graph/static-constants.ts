// Device code may have a `static const` variable only if the compiler knows its value.
import type { FunctionDeclaration } from "../../syntax/model.ts";
import { looksLikeMacro } from "../../text/keywords.ts";
import { sideOfBuiltin } from "../builtin-sides.ts";
import type { CallRecorder } from "./call-recorder.ts";
import type { Evaluation } from "./evaluation.ts";
import type { Edge, Value } from "./frame.ts";

const MOST_PARTS = 64;
const CONSTANT_IN_LIBRARY = /\bnumeric_limits\b|^std::(?:min|max)$|^__builtin_|_t$/;

/** Whether initialising a variable of that type, by code with those edges, calls what is not `constexpr`. */
export function needsRunTime(
  type: Value,
  edges: readonly Edge[],
  { lookup, project }: Evaluation,
  recorder: CallRecorder,
): boolean {
  const spellings = project.macros.expandingTo(["constexpr", "consteval"]);
  const isConstexpr = ({ outline }: FunctionDeclaration): boolean =>
    outline.form === "special" || outline.words.some((word) => spellings.has(word));
  const runsLate = ({ kind, name, targets, isUnevaluated }: Edge): boolean =>
    kind === "call" &&
    !isUnevaluated &&
    (targets.length > 0
      ? !targets.every(({ callable }) => callable.declarations.some(isConstexpr))
      : !CONSTANT_IN_LIBRARY.test(name) && !looksLikeMacro(name));
  const types = new Set([type]);
  for (const each of types) {
    if (each?.kind === "foreign" && each.name.startsWith("std::") && !sideOfBuiltin(each.name)) return true;
    if (each?.kind !== "instance" || (each !== type && each.pointers > 0)) continue;
    const constructors = lookup.ownMember(each.class, each.class.name)?.functions ?? [];
    if (!constructors.every(isConstexpr) || types.size > MOST_PARTS) return true;
    for (const [, part] of recorder.partsOf(each)) if (part?.kind !== "builtin") types.add(part);
  }
  return edges.some(runsLate);
}
