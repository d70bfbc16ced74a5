// Which files the build's units read.
import { extname, resolve } from "node:path";
import { umbrellaHeaders } from "../engine/umbrella-headers.ts";
import type { Project } from "../project/project.ts";
import type { Clang } from "../toolchain/clang.ts";
import { passesOf } from "../toolchain/compilation.ts";
import { Overlay, realPath } from "../toolchain/overlay.ts";
import type { Progress } from "../toolchain/progress.ts";
import type { Unit } from "../toolchain/unit.ts";

/** A folder with only these beside its sources is spared the question of what its units include. */
const NEVER_INCLUDED =
  /^\.(?:md|rst|txt|json|ya?ml|toml|cmake|in|mk|make|sh|bat|py|[oad]|so|png|jpg|svg|pdf|sln|vcxproj|filters|log)$|^$/;

export class UnitReads {
  /** Where the units enter the project, and whether nvcc does so for a plain source. */
  readonly inputs = new Map<string, boolean>();
  #scans: Promise<readonly { files: ReadonlySet<string> }[]> | undefined;

  constructor(
    private readonly units: readonly Unit[],
    private readonly clang: Clang,
    private readonly progress: Progress,
  ) {
    for (const { file, flags, directory, language, command } of units) {
      const forced = flags.flatMap((flag) => /^-include(.+)/.exec(flag)?.[1] ?? []);
      for (const path of [file, ...forced.map((name) => realPath(resolve(directory, name)))])
        this.inputs.set(path, this.inputs.get(path) || (language === "plain" && command.driver === "nvcc"));
    }
  }

  /** Those of the files that some GPU unit reads. */
  async among(paths: readonly string[]): Promise<string[]> {
    if (paths.every((path) => NEVER_INCLUDED.test(extname(path))) && umbrellaHeaders(paths).length === 0) return [];
    this.#scans ??= this.progress(
      "Finding the files that the units include",
      this.units
        .filter(({ language }) => language !== "plain")
        .flatMap((unit) => passesOf(unit).slice(-1))
        .map((pass) => this.clang.checkQuickly(pass, new Overlay(new Map()), "includes")),
    );
    const scans = await this.#scans;
    return paths.filter((path) => scans.some(({ files }) => files.has(path)));
  }

  /** Adds the inputs that the text does not show: a unit outside the paths, or a macro of the build, includes them. */
  async addHiddenInputs({ files, includes }: Project): Promise<void> {
    const unreached = files.filter((file) => ![...includes.includersOf(file)].some((path) => this.inputs.has(path)));
    for (const path of await this.among(unreached.map(({ path }) => path))) this.inputs.set(path, false);
  }
}
