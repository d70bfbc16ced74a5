// A branch may hold no code, and still choose what the device calls: by an alias, a constant or a macro's value.
import {
  type Branch,
  contains,
  type FunctionDeclaration,
  itemsIn,
  memo,
  namesOfClass,
  type Place,
  type Project,
  type Token,
} from "../../../src/unstable.ts";
import { tokensFor } from "./blockers.ts";
import { isSeenByHip } from "./library-headers.ts";
import { namesDependingOn, occurrencesOf } from "./occurrences.ts";
import { ptxUsers } from "./ptx-users.ts";

export type Wanted = (user: FunctionDeclaration, project: Project) => boolean;

/** The types, constants and namespaces that the branch declares outside functions, and its macros for one word. */
function choicesIn(branch: Branch, project: Project): string[] {
  const { file } = branch;
  const classes = itemsIn(file.outline.classes, branch);
  const isOneWord = (tokens: readonly Token[]): boolean =>
    /^(?:\( )?(?:! )?(?::: )?\w+(?: :: \w+)*(?: \))?$/.test(tokens.map(({ text }) => text).join(" "));
  return [
    ...classes.flatMap(namesOfClass),
    ...itemsIn(file.outline.others, branch)
      .filter((other) => !classes.some((each) => contains(each, other)))
      .flatMap((other) => namesDependingOn(file.place(other), project)),
    ...file
      .directivesIn(branch)
      .filter(({ name, subject }) => name === "define" && file.shapes(subject)?.role === "other")
      .flatMap(({ subject, tokens }) => (isOneWord(tokens.slice(1)) ? subject : [])),
  ];
}

/** The functions that use the name where HIP sees it, be it through other aliases, constants or macros. */
function findUsers(name: string, isWanted: Wanted, project: Project): FunctionDeclaration[] {
  const users = new Set<FunctionDeclaration>();
  const known = new Set<string>([""]);
  for (let names = [name]; names.length > 0; ) {
    const words = [...project.macros.expandingTo(names)].filter((each) => !known.has(each) && known.add(each));
    const next = new Set<string>();
    for (const use of occurrencesOf(words, project)) {
      const user = use.file.functionAt(use.start);
      if (!user) for (const each of namesDependingOn(use, project)) next.add(each);
      else if (isWanted(user, project) && isSeenByHip(use, project)) users.add(user);
    }
    names = [...next].filter((each) => !known.has(each));
  }
  return [...users];
}

const usersByName = (): Map<Wanted, Map<string, FunctionDeclaration[]>> => new Map();

/** The wanted functions that use a name to which `gained` gives another meaning than a lost branch. */
export function steeredBy(
  gained: Branch,
  lost: readonly Branch[],
  isWanted: Wanted,
  project: Project,
): FunctionDeclaration[] {
  const replaced = new Set(lost.flatMap((branch) => choicesIn(branch, project)));
  const known = memo(project.derive(usersByName), isWanted, () => new Map());
  const users = choicesIn(gained, project)
    .filter((name) => replaced.has(name))
    .flatMap((name) => memo(known, name, () => findUsers(name, isWanted, project)));
  return project.includes.inSight(users, gained.file);
}

const mayCallPtx: Wanted = (user, project) => project.derive(ptxUsers).ofFunction(user) !== undefined;

/** PTX that the branch may call, or to which it may send other code by giving a name another meaning than a lost one. */
export function ptxReachedBy(gained: Branch, lost: readonly Branch[], project: Project): Place | undefined {
  const { file, conditional } = gained;
  const ptx = project.derive(ptxUsers);
  if (ptx.isEmpty) return undefined;
  const hip = project.view({ compiler: "hip", side: "device" }, conditional);
  const own = tokensFor(hip, gained);
  const owner = file.functionAt(gained.start);
  const steersRest = owner && own.some(({ text }) => /^(?:using|typedef|constexpr|namespace)$/.test(text));
  const rest = steersRest ? tokensFor(hip, file.place({ start: conditional.end, end: owner.end })) : [];
  const direct = ptx.among([...own, ...rest]);
  if (direct) return direct;
  const [user] = steeredBy(gained, lost, mayCallPtx, project);
  return user && ptx.ofFunction(user);
}
