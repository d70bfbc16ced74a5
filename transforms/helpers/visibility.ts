import type { Place, Project } from "../../src/unstable.ts";

/** False if the `#if`s around the place hide it from both of clang's passes. */
export function clangMaySee(project: Project, place: Place): boolean {
  return (["device", "host"] as const).some(
    (side) => project.view({ compiler: project.target, side }, place).sees(place) !== false,
  );
}
