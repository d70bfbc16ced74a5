import type { Place, Project, ProjectContext } from "../../src/unstable.ts";

/** False if the `#if`s around the place hide it from both of clang's passes. */
export function clangMaySee(project: Project, place: Place): boolean {
  return (["device", "host"] as const).some(
    (side) => project.view({ compiler: project.target, side }, place).sees(place) !== false,
  );
}

/** False if the `#if`s around the place hide it from a compiler without a GPU. */
export const plainMaySee = (project: Project, place: Place): boolean =>
  project.view({ compiler: "plain", side: "host" }, place).sees(place) !== false;

/** Whether nvcc must go on building the code. */
export const keepsNvcc = ({ options }: Pick<ProjectContext, "options">): boolean =>
  options.target === "cuda" && !options.dropNvcc;
