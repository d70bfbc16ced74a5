import { type DeviceCode, defineTransform, type ProjectContext, type Use } from "../../src/unstable.ts";
import { isChecked, isLeftOut } from "../helpers/built-files.ts";
import { isRelocatable } from "./helpers/other-units.ts";

const ON_HIP =
  "Launch it from the host, or make its body a __device__ function and call that. If only the host should launch, put the launch under #ifndef __HIP_DEVICE_COMPILE__.";
const ON_CUDA =
  "Use clang 22 or newer, compile and link with -fgpu-rdc, and link with -lcudadevrt and -Xoffload-linker PATH/libcudadevrt.a. Or launch it from the host.";

const WITH_RDC = "It needs clang 22 or newer. Under clangify build, the link is as with nvcc.";

const SEVERITIES = ["note", "warning", "error"] as const;

function reportLaunch(context: ProjectContext, { chain, doubt }: DeviceCode, launch: Use): void {
  const isHip = context.options.target === "hip";
  const isCertain = !doubt && launch.doubt !== "condition";
  const hasRdc = isHip ? false : isRelocatable(launch.at, context);
  const path = chain.map(({ callable }) => callable.name).join(" -> ");
  const inBuild = hasRdc === undefined ? "" : hasRdc ? ", as this build has it" : ", and this build lacks it";
  const verdict = isHip ? "which HIP does not support" : `which needs relocatable device code${inBuild}`;
  // Without relocatable code, clang itself refuses a launch that the device does reach.
  const isSettled = !isHip && doubt !== undefined && doubt !== "condition" && isChecked(launch.at.file, context);
  // The build says nothing of such a source's flags, and is not kept from working.
  const isUnbuilt = !isHip && hasRdc === undefined && isLeftOut(launch.at.file, context);
  context.report(launch.at, `Device code ${isCertain ? "launches" : "may launch"} a kernel, ${verdict}: ${path}`, {
    severity: hasRdc || isSettled || isUnbuilt ? "note" : SEVERITIES[Number(hasRdc === false) + Number(isCertain)],
    reason: isCertain ? "device-launch" : "ambiguous",
    help: isHip ? ON_HIP : hasRdc ? WITH_RDC : ON_CUDA,
    related: chain,
  });
}

export default defineTransform({
  name: "device-launch",
  summary: "Report each kernel launch that device code can reach",
  safety: "report-only",
  explanation: `HIP cannot launch a kernel from the device. CUDA can, from clang 22 on and with \`-fgpu-rdc\`. Each \`<<<…>>>\`, launch function or macro for one that device code reaches is reported with the chain of calls from the kernel. With \`-p\` it is an error if the build lacks relocatable device code, and a note if it has that, if it leaves the source out, or if the chain rests on a guess, which clang then settles.

With \`--hipstdpar\`, what is passed to an algorithm under \`par_unseq\` is device code too. clang's front end lets a launch there pass.

A launch that an \`#if\` keeps out of the device pass is not reported. \`split-host-device\` gives such a function a host overload and a device overload.`,
  example: {
    before:
      "__global__ void child() {}\n__device__ void spawn() { child<<<1, 1>>>(); }\n__global__ void parent() { spawn(); }\n",
    options: ["--target", "hip"],
  },
  targets: ["cuda", "hip"],
  triggers: ["<<<", "Launch"],
  runProject(context) {
    for (const code of context.project.callGraph(context.options).deviceCode.values())
      for (const use of code.uses)
        if (use.kind === "launch" && context.canEdit(use.at.file)) reportLaunch(context, code, use);
  },
});
