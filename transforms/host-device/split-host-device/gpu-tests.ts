// Tests of the GPU's model, such as `#ifdef __gfx906__`. They name no pass, but only the device pass has their macros.
import { type Conditional, enclosingBranches, type Place, type Project } from "../../../src/unstable.ts";
import { namesTested, withDependents } from "../../helpers/nvcc-tests.ts";

const GPU_MACRO = /\b__(?:gfx|GFX|amdgcn_|CUDA_ARCH_(?:FEAT|SPECIFIC|FAMILY))/;

/** With the tests of the macros that these define. */
export function gpuTests(project: Project): ReadonlySet<Conditional> {
  const direct = project.files
    .flatMap(({ text, conditionals }) => (GPU_MACRO.test(text) ? conditionals.items : []))
    .filter((each) => namesTested(each).some((name) => GPU_MACRO.test(name)));
  return new Set(direct.flatMap((each) => withDependents(project, each)));
}

export const isUnderGpuTest = ({ file, start }: Place, project: Project): boolean =>
  enclosingBranches(file.branchAt(start)).some(({ conditional }) => project.derive(gpuTests).has(conditional));
