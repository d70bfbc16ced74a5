// The call graph has no call for a constructor that `using Base::Base` inherits.
import {
  type Callable,
  type CallGraph,
  type ClassDeclaration,
  type DeviceCode,
  type FunctionDeclaration,
  itemsIn,
  type Project,
  type Use,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { constructionsIn, isCopy, takes } from "./constructions.ts";
import { classesNamedBy, membersOf } from "./held-classes.ts";
import { copies } from "./special-members.ts";

const INHERITS = /\busing\s[^;=]*\b(\w+)\s*(?:<[^;]*>\s*)?::\s*\1\s*;/;

const inheritsAny = ({ files }: Project): boolean => files.some(({ text }) => INHERITS.test(text));

const ownConstructorsOf = (owner: ClassDeclaration): FunctionDeclaration[] =>
  membersOf(owner).filter((each) => each.isConstructor && !copies(each));

function inheritedBy(heir: ClassDeclaration, project: Project): FunctionDeclaration[] {
  const family = new Set([heir]);
  for (const { file, body, scope } of family)
    for (const each of itemsIn(file.outline.others, body))
      if (each.scope.length === scope.length && INHERITS.test(file.codeIn(each))) {
        const name = outermost(file.tokensIn(each)).findLast(({ kind }) => kind === "word");
        for (const base of classesNamedBy(name ? [name] : [], project)) family.add(base);
      }
  return [...family].slice(1).flatMap(ownConstructorsOf);
}

/** A call is sure only if no other constructor takes as many arguments. */
export function inheritedCallsOf({ lambda, definition }: Callable, graph: CallGraph, project: Project): Use[] {
  const code = lambda ? lambda.file.place(lambda.body) : definition;
  if (!code || !project.derive(inheritsAny)) return [];
  const device = project.view({ compiler: project.target, side: "device" }, code);
  return constructionsIn(code, project).flatMap((construction): Use[] => {
    const { at, classes, values, form } = construction;
    const fits = (each: FunctionDeclaration): boolean => takes(each, form === "element" ? 1 : values.length);
    const inherited = values.length > 0 ? classes.flatMap((each) => inheritedBy(each, project)).filter(fits) : [];
    const isSeen = inherited.length > 0 && device.sees(at);
    if (isSeen === false || isCopy(construction, project)) return [];
    const callees = inherited.map((each) => graph.callableOf(each));
    const isSure =
      /^(?:named|returned)$/.test(form) && callees.length === 1 && !classes.flatMap(ownConstructorsOf).some(fits);
    const doubt = isSure ? (isSeen ? undefined : "condition") : "overload";
    return [{ kind: "call", name: at.text, at, spelledAt: at, callees, candidates: isSure ? [] : callees, doubt }];
  });
}

/** The device code with those calls, and with all that only they reach. */
export function withInheritedConstructors(
  known: ReadonlyMap<Callable, DeviceCode>,
  graph: CallGraph,
  project: Project,
): ReadonlyMap<Callable, DeviceCode> {
  if (!project.derive(inheritsAny)) return known;
  const all = new Map(known);
  for (const [caller, code] of all) {
    const inherited = inheritedCallsOf(caller, graph, project);
    const uses = [...code.uses, ...inherited];
    all.set(caller, { ...code, uses });
    for (const { at, callees, doubt } of known.has(caller) ? inherited : uses)
      for (const callable of doubt && doubt !== "condition" ? [] : callees.filter((each) => !all.has(each)))
        all.set(callable, {
          callable,
          doubt: code.doubt ?? doubt,
          chain: [...code.chain, { callable, at, message: `${caller.name} calls ${callable.name}` }],
          uses: graph.usesOf(callable),
          isRoot: false,
          isRecursive: false,
        });
  }
  return all;
}
