import { type Conditional, enclosingBranches, type Place, type Project } from "../../../src/unstable.ts";
import { namesTested } from "../../helpers/nvcc-tests.ts";
import { isDisabled } from "../../helpers/token-runs.ts";
import { clangMaySee } from "../../helpers/visibility.ts";

/** Whether its author has given HIP-clang a branch of its own. */
export const knowsHipClang = (conditional: Conditional): boolean =>
  namesTested(conditional).some((name) => /^__(?:HIP|HIP_DEVICE_COMPILE|clang)__$/.test(name));

/** Whether the place is kept for HCC beside code for HIP-clang, or under `#if 0`. */
export function isKeptForHcc(project: Project, place: Place): boolean {
  const around = enclosingBranches(place.file.branchAt(place.start));
  return (
    isDisabled(place) || (around.some(({ conditional }) => knowsHipClang(conditional)) && !clangMaySee(project, place))
  );
}
