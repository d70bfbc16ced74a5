import type { Place, Project, SourceFile } from "../../src/unstable.ts";

/** The functions, types, variables and macros of that name which the file may see. */
export function declarationsOf(name: string, file: SourceFile, { declarations, includes, macros }: Project): Place[] {
  const lists: (readonly Place[])[] = [
    declarations.functionsNamed(name),
    declarations.classesNamed(name),
    declarations.othersNamed(name),
    macros.definitionsOf(name),
  ];
  return lists.flatMap((list) => includes.inSight(list, file));
}
