import type { Project, SourceFile } from "../../../src/unstable.ts";
import { GPU_SOURCE } from "../../helpers/attribute-spelling.ts";

/** Whether its name, its includers or its own text show that a source is compiled as GPU code. */
export const holdsGpuCode = (file: SourceFile, { includes, macros }: Project): boolean =>
  [...includes.includersOf(file)].some((path) => GPU_SOURCE.test(path)) ||
  /hip_runtime\.h|<<<|hipLaunchKernel/.test(file.code) ||
  file.functions.some(({ outline }) => outline.words.some((word) => macros.gpuSpecifiers.has(word)));
