// `--build`: the commands of the user's own build, saved as a compilation database.
import { existsSync, mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { hostCodeOf } from "../toolchain/binaries.ts";
import { parseNvccArguments } from "../toolchain/nvcc-arguments.ts";
import { withoutOptions } from "../toolchain/options.ts";
import { UserError } from "../user-error.ts";
import { binariesHere, isWrittenSince } from "./nvcc-code.ts";
import { NvccCommand } from "./nvcc-command.ts";
import { kernelsOf, type SourceKernels } from "./nvcc-kernels.ts";
import { type Step, stepsOf } from "./steps.ts";
import { watch } from "./watch.ts";

export const RECORD_FOLDER = ".clangify";
const LINKS = join(RECORD_FOLDER, "link_commands.json");
const OUTPUTS = join(RECORD_FOLDER, "nvcc-outputs.json");
const GAPS = join(RECORD_FOLDER, "nvcc-gaps.json");
const KERNELS = join(RECORD_FOLDER, "nvcc-kernels.json");
const START = join(RECORD_FOLDER, "started-at.json");

/** The command that compiles this source alone. */
function wordsFor(source: string, { command, action, sources }: Step): readonly string[] {
  const { compiler, args, driver, directory } = command;
  if (action === "compile" && sources.length === 1) return [compiler, ...args];
  if (driver === "nvcc") {
    const nvcc = new NvccCommand(parseNvccArguments(args));
    const flags = nvcc.optionsWithout(/^(?:output-file|library.*|linker-options|shared|link|lib|run.*|device-link)$/);
    const relocatable = nvcc.has("device-link") ? ["-rdc=true"] : [];
    return [compiler, ...flags, ...relocatable, ...(action === "compile" ? [] : ["-c"]), source];
  }
  const isForLink = (word: string): boolean =>
    /^-(?:[olL]|Wl,|Xlinker|shared$|c$)/.test(word) || (!word.startsWith("-") && existsSync(resolve(directory, word)));
  return [compiler, ...withoutOptions(args, ([word]) => isForLink(word)), "-c", source];
}

function save(name: string, data: unknown): void {
  mkdirSync(RECORD_FOLDER, { recursive: true });
  writeFileSync(join(RECORD_FOLDER, ".gitignore"), "*\n");
  writeFileSync(name, `${JSON.stringify(data, undefined, 2)}\n`);
}

/** Undefined if no build was recorded, or an earlier release recorded it without this file. */
const load = <Saved>(name: string): Saved | undefined =>
  existsSync(name) ? (JSON.parse(readFileSync(name, "utf8")) as Saved) : undefined;

/** Where the build has moved or removed an output, the object, archive or program that holds it stands for it. */
function madeByNvcc(steps: readonly Step[], startedAt: number): string[] {
  const made = steps
    .filter(({ command: { driver }, sources }) => driver === "nvcc" && sources.length > 0)
    .flatMap(({ outputs }) => outputs);
  const kept = made.filter((path) => existsSync(path));
  if (kept.length === made.length) return kept;
  const holders = new Set([
    ...steps.flatMap(({ outputs, linked }) => [...outputs, ...linked.map(({ path }) => path)]),
    ...binariesHere().map((path) => resolve(path)),
  ]);
  return [...kept, ...[...holders].filter((path) => isWrittenSince(path, startedAt) && hostCodeOf(path).hasNvccUnit)];
}

/** With libtool, make knows an object only by the `.lo` file that names it. */
function withLibtoolObjects(paths: readonly string[], startedAt: number): string[] {
  const wrappers = paths.map((path) => path.replace(/(?:\.libs\/)?([^/]*)\.o$/, "$1.lo"));
  return [...paths, ...wrappers.filter((path) => isWrittenSince(path, startedAt))];
}

/** Runs the shell command, and returns the folder of its database. */
export async function recordBuild(command: string, clang: string): Promise<string> {
  const { exitCode, startedAt, commands } = await watch(["/bin/sh", "-c", command], clang, false);
  const steps = stepsOf(commands);
  const isForGpu = ({ command: { driver, compiler }, sources }: Step): boolean =>
    sources.some((file) => driver === "nvcc" || /\.(?:cu|hip)$/.test(file) || /hipcc|icpx/.test(compiler));
  const kept = new Set(
    steps.filter(({ outputs }) => outputs.some(existsSync)).flatMap(({ linked }) => linked.map(({ path }) => path)),
  );
  // A configure script removes its probes with all that it made of them. A removed source of the program must be reported.
  const isInProgram = (step: Step): boolean =>
    isForGpu(step) && step.outputs.some((path) => existsSync(path) || kept.has(path));
  const entries = steps.flatMap((step) =>
    step.sources
      .filter((file) => existsSync(file) || isInProgram(step))
      .map((file) => ({ directory: step.command.directory, file, arguments: wordsFor(file, step) })),
  );
  const database = join(RECORD_FOLDER, "compile_commands.json");
  const earlier = existsSync(database) ? ` Or use the commands that were recorded earlier: -p ${RECORD_FOLDER}.` : "";
  if (exitCode !== 0)
    throw new UserError(
      `the build exits with ${exitCode}, so its commands are not all known. Make it pass with nvcc first.${earlier}`,
    );
  if (!steps.some(isForGpu))
    throw new UserError(
      `the build compiled no GPU code. If it is up to date, clean it first, as with make clean, and run this again.${earlier}`,
    );

  save(database, entries);
  save(START, startedAt);
  const built = steps.flatMap(kernelsOf);
  save(GAPS, [...new Set(built.flatMap(({ gaps }) => gaps))]);
  save(
    KERNELS,
    built.map(({ sources, names }) => ({ sources, names })),
  );
  const links = steps.filter(({ action }) => action === "link");
  save(
    LINKS,
    links.map(({ command: { directory, compiler, args }, outputs }) => ({
      directory,
      output: outputs[0],
      arguments: [compiler, ...args],
    })),
  );
  const made = withLibtoolObjects(madeByNvcc(steps, startedAt), startedAt);
  save(OUTPUTS, Object.fromEntries(made.map((path) => [path, statSync(path).mtimeMs])));
  return RECORD_FOLDER;
}

export const recordedLinks = (): string[] | undefined => load<{ output: string }[]>(LINKS)?.map(({ output }) => output);

/** The kernels that nvcc built for only some of their unit's GPUs, as keys of the code that they lack. */
export const recordedGaps = (): Set<string> => new Set(load<string[]>(GAPS));

export const recordedKernels = (): SourceKernels[] => load<SourceKernels[]>(KERNELS) ?? [];

/** Ninja takes a time of 0 for a missing file. */
const EXPIRED_SECONDS = 1;

const timeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs;
const recordedOutputs = (): [path: string, time: number][] =>
  Object.entries(load<Record<string, number>>(OUTPUTS) ?? {});

/** Whether the recorded build created the file. One that it only touched, to force a compile, is older. */
export function isGenerated(path: string): boolean {
  const startedAt = load<number>(START);
  if (startedAt === undefined) return false;
  const { birthtimeMs = 0 } = statSync(path, { throwIfNoEntry: false }) ?? {};
  return birthtimeMs >= startedAt && birthtimeMs <= statSync(START).mtimeMs;
}

/** Dates back what nvcc made during the recording and is still there, so that the build makes it again. Returns how many. */
export function expireRecordedOutputs(): number {
  const stale = recordedOutputs().filter(([path, time]) => timeOf(path) === time);
  for (const [path] of stale) utimesSync(path, EXPIRED_SECONDS, EXPIRED_SECONDS);
  return stale.length;
}

/** What was dated back, and no build has made again. */
export const expiredOutputs = (): string[] =>
  recordedOutputs().flatMap(([path]) => (timeOf(path) === EXPIRED_SECONDS * 1000 ? path : []));
