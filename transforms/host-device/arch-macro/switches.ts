// The code elsewhere that changes for HIP's device pass, because of the macros that a branch defines.
import {
  type Branch,
  closingBracket,
  type Directive,
  namesIn,
  type Place,
  type Project,
} from "../../../src/unstable.ts";
import { conditionalsTesting } from "../../helpers/nvcc-tests.ts";
import { wordsNamed } from "./blockers.ts";

const macrosDefinedIn = (branch: Branch, { macros }: Project): string[] => {
  const names = branch.file.directivesIn(branch).flatMap(({ name, subject }) => (name === "define" ? [subject] : []));
  return names.length > 0 ? [...macros.expandingTo(names)] : [];
};

/** The branches that test one of the branch's macros, and that only one of the two device passes takes so far. */
function testsOf(branch: Branch, project: Project): { on: Branch[]; off: Branch[] } {
  const names = macrosDefinedIn(branch, project);
  const isSwitch = ({ condition }: Branch): boolean =>
    condition !== undefined && namesIn(condition).some((name) => names.includes(name));
  const branches = project
    .filesNear(branch.file, names)
    .flatMap(({ conditionals }) => conditionals.items.filter(({ branches }) => branches.some(isSwitch)))
    .filter(({ branches }) => !branches.some(({ condition }) => /__CUDA|__NVCC/.test(condition?.text ?? "")))
    .flatMap((conditional) => {
      const hip = project.view({ compiler: "hip", side: "device" }, conditional);
      if (hip.reaches(conditional.parent) === false) return [];
      const cuda = hip.inPass({ compiler: "cuda" }).assuming(branch).assuming(conditional.parent);
      return conditional.branches.map((each) => ({ each, onCuda: cuda.takes(each), onHip: hip.takes(each) }));
    });
  return {
    on: branches.flatMap(({ each, onCuda, onHip }) => (onCuda === true && onHip !== true ? each : [])),
    off: branches.flatMap(({ each, onCuda, onHip }) => (onCuda === false && onHip !== false ? each : [])),
  };
}

/** The given branches with those that they switch on, and those that they switch off, through any chain of macros. */
export function withSwitched(
  gained: readonly Branch[],
  lost: readonly Branch[],
  project: Project,
): { gained: Branch[]; lost: Branch[] } {
  const [allGained, allLost] = [new Set(gained), new Set(lost)];
  const causes = new Set([...gained, ...lost]);
  for (const cause of causes) {
    const { on, off } = testsOf(cause, project);
    for (const each of on) allGained.add(each);
    for (const each of off) allLost.add(each);
    for (const each of [...on, ...off]) causes.add(each);
  }
  return { gained: [...allGained], lost: [...allLost] };
}

/** An `#undef` of a macro that decides on code elsewhere. What that code would lose is not followed. */
export function undefinedSwitchIn(gained: Branch, project: Project): Directive | undefined {
  const isTested = (name: string): boolean =>
    project.includes
      .inSight(conditionalsTesting(project, project.macros.expandingTo([name])), gained.file)
      .some((test) => test.file !== gained.file || test.start > gained.end);
  return gained.file.directivesIn(gained).find(({ name, subject }) => name === "undef" && isTested(subject));
}

/** The rest of each function, from an `if constexpr` on that tests one of the branch's macros. */
export function constexprBranchesOf(branch: Branch, project: Project): Place[] {
  return wordsNamed(macrosDefinedIn(branch, project), branch.file, project).flatMap(({ file, start }) => {
    const body = file.functionAt(start)?.body;
    const tokens = body ? file.tokensIn(body) : [];
    const isTested = tokens.some(
      (token, index) =>
        token.text === "constexpr" &&
        tokens[index - 1]?.text === "if" &&
        token.start < start &&
        start < (tokens[closingBracket(tokens, index + 1)]?.start ?? 0),
    );
    return body && isTested ? file.place({ start, end: body.end }) : [];
  });
}
