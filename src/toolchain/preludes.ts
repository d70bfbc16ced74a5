import { existsSync, readdirSync } from "node:fs";
import type { Compilation } from "./compilation.ts";
import { optionsIn, valueIn, withoutOptions } from "./options.ts";
import type { Overlay } from "./overlay.ts";
import { withoutForcedIncludes } from "./unit.ts";

/** The headers that clang includes before a GPU unit's first line, precompiled. */
export interface Prelude {
  readonly path: string;
  readonly files: ReadonlySet<string>;
}

// Each takes about 10 MB of the scratch folder.
const MOST_PRELUDES = 64;

/** Those headers take most of a small unit's time, so passes with the same flags share one parse of them. */
export class Preludes {
  readonly #built = new Map<string, Promise<(Prelude & { names: ReadonlySet<string> }) | undefined>>();
  readonly #entries = new Map<string, readonly string[]>();

  constructor(readonly precompile: (pass: Compilation) => Promise<Prelude | undefined>) {}

  /** Nothing if the pass would read other headers, or other texts of them. */
  async for(pass: Compilation, overlay: Overlay): Promise<Prelude | undefined> {
    const { unit } = pass;
    const folders = optionsIn(unit.flags).flatMap((option) => valueIn(option, "-I") ?? []);
    const flags = withoutOptions(withoutForcedIncludes(unit.flags), ([name]) => name.startsWith("-I"));
    const hasRelativePath = flags.some((flag) => /^(?!cuda$|hip$)[\w.]|^-i(system|quote)[\w.]|-path=[\w.]/.test(flag));
    const key = JSON.stringify([
      unit.compiler,
      flags,
      pass.architecture ?? unit.architectures,
      pass.side,
      hasRelativePath && unit.directory,
    ]);
    if (!this.#built.has(key) && this.#built.size < MOST_PRELUDES) {
      const built = this.precompile({ ...pass, unit: { ...unit, flags } });
      this.#built.set(
        key,
        built.then((prelude) => prelude && { ...prelude, names: includeNames(prelude.files) }),
      );
    }
    const prelude = await this.#built.get(key);
    if (!prelude || [...prelude.files].some((path) => overlay.texts.has(path))) return undefined;
    const shadows = (folder: string): boolean => this.#entriesOf(folder).some((name) => prelude.names.has(name));
    return folders.some(shadows) ? undefined : prelude;
  }

  #entriesOf(folder: string): readonly string[] {
    if (!this.#entries.has(folder)) this.#entries.set(folder, existsSync(folder) ? readdirSync(folder) : []);
    return this.#entries.get(folder) ?? [];
  }
}

/** The names of files and folders that an `#include` of one of these headers can start with. */
function includeNames(files: ReadonlySet<string>): Set<string> {
  return new Set([...files].flatMap((path) => path.replace(/^.*[\\/]include[\\/]/, "").split(/[\\/]/)));
}
