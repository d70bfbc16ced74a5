// Looks inside what a build has linked, since a program with no kernels in it links and starts like any other.
import { relative } from "node:path";
import { findCuobjdump, hostCodeOf } from "../toolchain/binaries.ts";
import { isFile } from "../toolchain/locate.ts";
import { codeKey, codesIn, deviceCodeOf } from "./device-code.ts";
import { binariesHere, isWrittenSince, nvccCodeIn } from "./nvcc-code.ts";
import { isUnknownToNvcc, type SourceKernels } from "./nvcc-kernels.ts";
import { expiredOutputs, recordedGaps, recordedKernels, recordedLinks } from "./record.ts";
import type { CompiledUnit } from "./stand-in/compile.ts";
import { type Step, stepsOf } from "./steps.ts";
import type { WatchedBuild } from "./watch.ts";

export interface Linked {
  readonly path: string;
  readonly kernels: number;
  readonly architectures: readonly string[];
}

export interface Inspection {
  readonly linked: readonly Linked[];
  readonly faults: readonly string[];
  readonly notes: readonly string[];
}

const shown = (path: string): string => relative(process.cwd(), path);
const some = (names: readonly string[]): string =>
  names.slice(0, 3).join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");

function byNvcc(stale: readonly string[]): string[] {
  if (stale.length === 0) return [];
  return [
    `nvcc compiled ${some(stale)}. Clean the build and run this again; if that does not help, the build keeps LD_PRELOAD from nvcc, so give it clangify-nvcc by name.${stale.some((path) => path.includes(".so")) ? " If a shared library came compiled, record a clean build with --build first." : ""}`,
  ];
}

function inspectBinary(
  path: string,
  held: readonly string[],
  units: readonly CompiledUnit[],
  cuobjdump: string,
  nvccs: { readonly gaps: ReadonlySet<string>; readonly kernels: readonly SourceKernels[] },
): Inspection {
  // A stripped binary has no symbols, so its inputs answer for it.
  const own = hostCodeOf(path).kernels;
  const kernels = own.length > 0 ? own : held;
  if (kernels.length === 0) return { linked: [], faults: [], notes: [] };
  const asked = new Map<string, CompiledUnit[]>();
  for (const unit of units) for (const kernel of unit.kernels) asked.set(kernel, [...(asked.get(kernel) ?? []), unit]);
  const wantsPtx = units.some(({ codes }) => codes.some((code) => code.startsWith("compute")));
  const present = deviceCodeOf(cuobjdump, path, wantsPtx);
  const architectures = codesIn(present);

  const lacking = new Map<string, string[]>();
  const hostOnly: string[] = [];
  for (const kernel of kernels) {
    const has = (code: string): boolean => present.has(codeKey(code, kernel));
    const hasSome = architectures.some(has);
    if (!hasSome && asked.get(kernel)?.every(({ source }) => isUnknownToNvcc(kernel, source, nvccs.kernels))) {
      hostOnly.push(kernel);
      continue;
    }
    // A device link may take fewer GPUs than a library offers, or a later one of the same generation.
    const isWanted = (code: string, { isRelocatable }: CompiledUnit): boolean =>
      !hasSome ||
      (!nvccs.gaps.has(codeKey(code, kernel)) && (!isRelocatable || architectures.includes(code.replace(/f$/, ""))));
    // A build may compile one source in several ways, for several programs.
    const gaps = asked.get(kernel)?.map((unit) => unit.codes.filter((code) => isWanted(code, unit) && !has(code))) ?? [
      hasSome ? [] : ["any GPU"],
    ];
    const [gap = []] = gaps.sort((a, b) => a.length - b.length);
    if (gap.length > 0) lacking.set(gap.join(", "), [...(lacking.get(gap.join(", ")) ?? []), kernel]);
  }
  const faults = [...lacking].map(
    ([codes, names]) =>
      `${shown(path)} can launch ${some(names)}, but has no device code of that for ${codes}. Check that the device link gets the same architectures, and that both passes see the launch. If nvcc leaves it out for that GPU too, record a clean build with --build first.`,
  );
  const notes =
    hostOnly.length > 0
      ? [
          `${shown(path)} has no device code of ${some(hostOnly)}. The recorded build had none either; a launch would fail.`,
        ]
      : [];
  return { linked: [{ path: shown(path), kernels: kernels.length - hostOnly.length, architectures }], faults, notes };
}

/** With nothing compiled, only the objects that lie here can tell whose build is up to date. */
function inspectIdleBuild(binaries: readonly string[]): string[] {
  const stale = byNvcc(binaries.filter((path) => hostCodeOf(path).hasNvccUnit));
  if (stale.length > 0 || binaries.some((path) => hostCodeOf(path).hasClangUnit)) return stale;
  return ["The build compiled nothing in place of nvcc. If it is up to date, clean it first."];
}

/** A build may pass without some of its GPU code: a stamp file holds a step back, or a failure is ignored. */
function omissions(steps: readonly Step[], units: readonly CompiledUnit[], named: readonly string[]): string[] {
  const left = expiredOutputs()
    .map(shown)
    .filter((path) => !named.includes(path));
  const compiled = new Set(units.map(({ source }) => source));
  // A source that is gone again was the build's own test.
  const failed = steps
    .flatMap(({ command, sources }) => (command.driver === "nvcc" ? sources : []))
    .filter((source) => !compiled.has(source) && isFile(source));
  return [
    ...(left.length > 0
      ? [`This build left ${some(left)} as nvcc's. If that is not meant, clean the build and run this again.`]
      : []),
    ...(failed.length > 0
      ? [`clang did not compile ${some([...new Set(failed)].map(shown))}, and the build went on without.`]
      : []),
  ];
}

export function inspect({ commands, units, startedAt }: WatchedBuild): Inspection {
  const steps = stepsOf(commands);
  const toolkit = units[0]?.toolkit;
  const links = steps.filter(({ action, outputs }) => action === "link" && outputs.every(isFile));
  const binaries = binariesHere();
  const written = binaries.filter((path) => isWrittenSince(path, startedAt));
  const { own, foreign } = nvccCodeIn(steps, toolkit, written, recordedLinks());
  const stale = byNvcc(own);
  const notes = [
    ...foreign.map((path) => `${path} holds code that nvcc compiled. If it is yours, build it with clang too.`),
    ...omissions(steps, units, own),
  ];
  if (units.length === 0) return { linked: [], notes, faults: stale.length > 0 ? stale : inspectIdleBuild(binaries) };

  const cuobjdump = findCuobjdump(toolkit);
  const nvccs = { gaps: recordedGaps(), kernels: recordedKernels() };
  const results = [...new Map(links.map((step) => [step.outputs[0] as string, step]))].map(([path, step]) => {
    const held = units.filter(
      ({ object, program }) => program === path || step.linked.some((input) => input.path === object),
    );
    const isStripped = held.length > 0 && !hostCodeOf(path).hasClangUnit;
    return inspectBinary(path, isStripped ? held.flatMap(({ kernels }) => kernels) : [], units, cuobjdump, nvccs);
  });
  return {
    linked: results.flatMap(({ linked }) => linked),
    notes: [...notes, ...results.flatMap((result) => result.notes)],
    faults: [...stale, ...results.flatMap(({ faults }) => faults)],
  };
}
