import { areAlternatives, type Include, includesOf, type Project, type SourceFile } from "../../../src/unstable.ts";

/** Every file that brings in both does so in different branches of one `#if`, as with one header for each system. */
export function areIncludedApart(first: SourceFile, second: SourceFile, project: Project): boolean {
  const { includes } = project;
  if (includes.includes(first, second) || includes.includes(second, first)) return false;
  const leadingTo = (header: SourceFile, file: SourceFile): Include[] =>
    includesOf(file).filter((include) => project.resolve(include).some((each) => includes.includes(each, header)));
  const keepsApart = (file: SourceFile): boolean => {
    const [toFirst, toSecond] = [leadingTo(first, file), leadingTo(second, file)];
    // An `#include` that leads to both is judged in the file that it names.
    const leadsToBoth = (include: Include): boolean => toFirst.includes(include) && toSecond.includes(include);
    return toFirst.every((one) =>
      toSecond.every((other) => [one, other].every(leadsToBoth) || areAlternatives(one.directive, other.directive)),
    );
  };
  return [...includes.includersOf(first)]
    .flatMap((path) => project.file(path) ?? [])
    .every((file) => !includes.includes(file, second) || keepsApart(file));
}
