// A kernel and its launches fit only if all of them change, so their edits are one change.
import { type EditBuilder, memo, type Place, type Project, type ProjectContext } from "../../../src/unstable.ts";
import { keptKernels } from "./kept-kernels.ts";

/** The edit of one declaration or one launch. */
export interface Step {
  readonly at: Place;
  /** None for a pointer, a launch of a caller's kernel, or a kernel whose name a macro makes. */
  readonly kernel: string | undefined;
  readonly message: string;
  readonly advice?: string;
  readonly build: (edit: EditBuilder) => void;
}

const INDIRECT = "*";

/** The kernels that a step may concern. Units that each define their own by one name stay apart. */
function keysOf({ at, kernel }: Step, { declarations, includes }: Project): string[] {
  if (kernel === undefined) return [INDIRECT];
  const all = declarations.functionsNamed(kernel);
  const near = includes.inSight(all, at.file);
  const isOwn = near.length > 0 && near.every(({ isDefinition }) => isDefinition);
  return [at, ...(isOwn ? near : all)].map(({ file }) => `${kernel} ${file.path}`);
}

function grouped(steps: readonly Step[], project: Project): Step[][] {
  const handedOn = steps.some(({ kernel }) => kernel === undefined) ? project.derive(keptKernels).handedOn : undefined;
  const leaders = new Map<string, string>();
  const leaderOf = (key: string): string => {
    let leader = key;
    while (leaders.has(leader)) leader = leaders.get(leader) as string;
    return leader;
  };
  const keyed = steps.map((step) => {
    const keys = [...(handedOn?.has(step.kernel ?? "") ? [INDIRECT] : []), ...keysOf(step, project)];
    const [key = INDIRECT, ...others] = new Set(keys.map(leaderOf));
    for (const other of others) leaders.set(other, key);
    return { step, key };
  });
  const groups = new Map<string, Step[]>();
  for (const { step, key } of keyed) memo(groups, leaderOf(key), () => []).push(step);
  return [...groups.values()];
}

export function fixTogether(steps: readonly Step[], context: ProjectContext): void {
  for (const group of grouped(steps, context.project)) {
    const first = group.find(({ at }) => context.canEdit(at.file));
    if (!first) continue;
    const message = [first.message, ...new Set(group.flatMap(({ advice }) => advice ?? []))].join(". ");
    const related = group.filter((each) => each !== first).map(({ at, message }) => ({ at, message }));
    const buildAll = (edit: EditBuilder): void => {
      for (const { build } of group) build(edit);
    };
    context.fix(first.at, message, buildAll, { related });
  }
}
