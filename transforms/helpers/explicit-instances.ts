import type { FunctionDeclaration, Project } from "../../src/unstable.ts";

/** An explicit instantiation of the function or its class has it compiled, with no call in the text. */
export function isInstantiated({ name, owners, file }: FunctionDeclaration, project: Project): boolean {
  const names = [name, ...owners.map((owner) => owner.name)].filter((each) => /^\w+$/.test(each));
  return project
    .filesNear(file, names)
    .some(
      ({ outline }) =>
        outline.functions.some((each) => each.form === "instantiation" && each.name === name) ||
        outline.others.some((each) => each.kind === "class-instantiation" && names.includes(each.names[0] ?? "")),
    );
}
