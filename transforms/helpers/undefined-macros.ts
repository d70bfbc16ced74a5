import { type Directive, memo, type Place, type Project } from "../../src/unstable.ts";

const undefinitions = ({ files }: Project): Map<string, Directive[]> => {
  const found = new Map<string, Directive[]>();
  for (const { directives } of files)
    for (const each of directives) if (each.name === "undef") memo(found, each.subject, () => []).push(each);
  return found;
};

/** A header may take its macros back at its end. */
export function mayBeUndefined(word: string, { file, start }: Place, project: Project): boolean {
  const isBefore = (directive: Place): boolean => directive.file !== file || directive.start < start;
  const isRedefined = (undef: Directive): boolean =>
    project.macros
      .definitionsOf(word)
      .some((each) => each.file === undef.file && each.start > undef.start && isBefore(each));
  return project.includes
    .inSight(project.derive(undefinitions).get(word) ?? [], file)
    .some((undef) => isBefore(undef) && !isRedefined(undef));
}
