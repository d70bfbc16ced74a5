// Kernels that get their `hipLaunchParm` from a macro or an alias, where no edit reaches it.
import type { FunctionDeclaration, Project } from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { takesParm } from "./old-kernels.ts";

const PARM = "hipLaunchParm";

/** The aliases of the type, and the macros that hold it or one of those. */
function otherSpellings(project: Project): string[] {
  const aliases = new Set([PARM]);
  for (const name of aliases)
    for (const file of project.filesWith([name]))
      for (const alias of file.outline.others.filter(({ kind }) => kind === "alias")) {
        const words = file.tokensIn(alias).map(({ text }) => text);
        // A pointer to a kernel is no such parameter.
        if (words.includes(name) && !words.includes("(")) for (const each of alias.names) aliases.add(each);
      }
  return [...project.macros.expandingTo([...aliases])].filter((name) => name !== PARM);
}

export function kernelsHidingParm(project: Project): FunctionDeclaration[] {
  const found = otherSpellings(project)
    .flatMap((name) => allMentionsOf(project, name))
    .flatMap(({ file, start }) => {
      const owner = file.functionAt(start);
      const list = owner?.outline.parameterList;
      const isFirst = list && list.start < start && start < (owner.parameters[0]?.end ?? list.end);
      return isFirst && !takesParm(owner) && project.spaces.of(owner).space === "kernel" ? owner : [];
    });
  return [...new Set(found)];
}
