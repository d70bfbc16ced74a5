import { type Compilation, type Depth, passesOf } from "../toolchain/compilation.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import type { Progress } from "../toolchain/progress.ts";
import type { Unit } from "../toolchain/unit.ts";
import type { Checks } from "./checks.ts";
import type { Failures } from "./errors.ts";

const COMPARES_GPUS = /ARCH\w*\)?\s*[<>=!/]|[<>=]\s*\(?\w*ARCH|__CUDA_ARCH_(?:FEAT|SPECIFIC|FAMILY)|__gfx/;

/** Decides which passes must be compiled for a version, and in which order. */
export class Schedule {
  /** The host and the lowest and highest GPU of each unit to repair that reads a given file. */
  #main: readonly Compilation[] = [];
  /** The GPUs in between, each with its unit's host pass. They matter if a file tells architectures apart. */
  #between: readonly { pass: Compilation; host: Compilation }[] = [];
  /** The other units, which are compiled only to check edits. */
  #bystanders: readonly Compilation[] = [];

  constructor(
    private readonly checks: Checks,
    private readonly progress: Progress,
    private readonly isRepaired: (unit: Unit) => boolean,
  ) {}

  get main(): readonly Compilation[] {
    return this.#main;
  }

  /** Compiles the first version of every unit to repair that the given files concern. */
  async start(units: readonly Unit[], version: Overlay, isGiven: (path: string) => boolean): Promise<void> {
    const all = units.filter(this.isRepaired).map(passesOf);
    const others = all.filter(([host]) => host && !isGiven(host.unit.file)).flatMap((passes) => passes.slice(0, 2));
    await this.compile("Finding the units that include these files", others, version, "includes");
    const concerned = all.filter((passes) =>
      passes.some((pass) => isGiven(pass.unit.file) || this.checks.latest(pass)?.files.size),
    );
    this.#main = concerned.flatMap((passes) => passes.filter((_, index) => index < 2 || index === passes.length - 1));
    this.#between = concerned.flatMap((passes) =>
      passes.slice(2, -1).map((pass) => ({ pass, host: passes[0] as Compilation })),
    );
    this.#bystanders = units.filter((unit) => !this.isRepaired(unit)).flatMap(passesOf);
    // Code for the device is costly and may be thrown away by the next edit; the host's check stops at the IR.
    const results = this.#main.map((pass) =>
      this.checks.result(pass, version, pass.side === "host" ? "code" : "syntax"),
    );
    await this.progress("Compiling", results);
  }

  async compile(label: string, passes: readonly Compilation[], version: Overlay, depth: Depth): Promise<void> {
    const unknown = passes.filter((pass) => !this.checks.known(pass, version, depth));
    await this.progress(
      label,
      unknown.map((pass) => this.checks.result(pass, version, depth)),
    );
  }

  /** The files that may change and that each unit was last seen to read. */
  filesByUnit(): Map<Unit, Set<string>> {
    const files = new Map<Unit, Set<string>>();
    for (const pass of [...this.#main, ...this.#bystanders])
      files.set(pass.unit, new Set([...(files.get(pass.unit) ?? []), ...(this.checks.latest(pass)?.files ?? [])]));
    return files;
  }

  /** The errors that are known for this version. */
  failures(version: Overlay): Failures {
    const passes = [...this.#main, ...this.#between.map(({ pass }) => pass), ...this.#bystanders];
    const results = passes.map((pass) => [pass, this.checks.known(pass, version, "syntax")?.errors ?? []] as const);
    return new Map(results.filter(([, errors]) => errors.length > 0));
  }

  /**
   * The next passes to compile, or none if all is known. Those that failed last time go first and one side at a time,
   * since what they still show may lead to edits that would void the results of the others.
   */
  async next(version: Overlay): Promise<Compilation[]> {
    const isUnknown = (pass: Compilation): boolean => !this.checks.known(pass, version, "code");
    const unknown = this.#main.filter(isUnknown);
    const failed = unknown.filter((pass) => this.checks.latest(pass)?.errors.length);
    const onDevice = (passes: Compilation[]): Compilation[] => passes.filter(({ side }) => side === "device");
    const first = [onDevice(failed), failed, onDevice(unknown), unknown].find((passes) => passes.length > 0);
    if (first) return first;

    const edited = (pass: Compilation): string[] =>
      [...(this.checks.latest(pass)?.files ?? [])].flatMap((path) => version.texts.get(path) ?? []);
    const comparesGpus = (pass: Compilation): boolean =>
      [...(this.checks.latest(pass)?.files ?? [])].some((path) => COMPARES_GPUS.test(version.text(path) ?? ""));
    const unscanned = this.#bystanders.filter((pass) => version.texts.size > 0 && !this.checks.latest(pass));
    await this.compile("Finding the other units that include edited files", unscanned, version, "includes");
    return [
      ...this.#between
        .filter(({ host }) => comparesGpus(host) || edited(host).some((text) => /ARCH|__gfx/.test(text)))
        .map(({ pass }) => pass),
      ...this.#bystanders.filter((pass) => edited(pass).length > 0),
    ].filter(isUnknown);
  }
}
