import { memo } from "../memo.ts";
import { LIMITS } from "../syntax/limits.ts";
import type { Place, SourceFile } from "../syntax/model.ts";
import { endOf } from "../syntax/place.ts";
import { type MacroDefinition, macrosOf } from "./macro-definition.ts";
import type { PassView } from "./pass-view.ts";
import type { Pass } from "./passes.ts";
import type { TargetFacts } from "./target-facts.ts";

const [HOST, DEVICE] = [1, 2];
export const KERNEL = 4;
export const BITS = new Map(Object.entries({ __host__: HOST, __device__: DEVICE, __global__: KERNEL }));

/** The attributes that one word gives. */
export interface Meaning {
  readonly bits: number;
  readonly isCertain: boolean;
  readonly isActive: boolean;
}

/** Works out which of `__host__`, `__device__` and `__global__` a macro expands to. */
export class AttributeMacros {
  #meanings = new Map<string, Meaning>();
  #latestFile: SourceFile | undefined;
  #inLatestFile = new Map<string, Meaning>();

  constructor(private readonly project: TargetFacts) {}

  /** Keeps what an earlier version of the project, with the same macros, has resolved. */
  takeOver(earlier: AttributeMacros): void {
    this.#meanings = earlier.#meanings;
  }

  meaning(word: string, at: Place): Meaning {
    const bits = BITS.get(word);
    if (bits) return { bits, isCertain: true, isActive: true };
    const definitions = this.project.macros.definitionsAt(word, at);
    if (definitions[0]?.onlyIn) return this.resolve(word, [at]);
    if (this.#latestFile !== at.file) [this.#latestFile, this.#inLatestFile] = [at.file, new Map()];
    return memo(this.#inLatestFile, word, () => this.meaningIn(at.file, word, definitions));
  }

  /** The definitions of a macro that carry GPU attributes and may be in force. */
  markingDefinitions(name: string, view: PassView): MacroDefinition[] {
    return view
      .definitionsOf(name)
      .filter((definition) => this.bitsOfBody(definition, view, new Map([[name, [0]]])).some(Boolean));
  }

  private meaningIn(user: SourceFile, word: string, definitions: readonly MacroDefinition[]): Meaning {
    const { includes } = this.project;
    const homes = [...new Set(definitions.map(({ file }) => file))];
    const visible = homes.length > 1 ? homes.filter((home) => includes.shareAUnit(user, home)) : homes;
    const sources = visible.length > 0 ? visible : homes;
    const key = [word, ...sources.map(({ path }) => path)].join("\0");
    const meaning = memo(this.#meanings, key, () => this.resolve(word, sources.map(endOf)));
    return sources.length > 1 && sources.includes(user) && this.isRedefinedBare(word, user)
      ? { ...meaning, isActive: false }
      : meaning;
  }

  /** The file puts its own definition in place of the others, and that gives the target no attribute. */
  private isRedefinedBare(word: string, file: SourceFile): boolean {
    if (!macrosOf(file).undefines.includes(word)) return false;
    const view = this.project.view({ compiler: this.project.target, side: "device" }, endOf(file));
    return this.markingDefinitions(word, view).every((each) => each.file !== file);
  }

  private resolve(word: string, places: readonly Place[]): Meaning {
    const { target } = this.project;
    const choicesIn = (pass: Pass): number[] =>
      places.flatMap((place) => this.bitsOfWord(word, this.project.view(pass, place), new Map()).filter(Boolean));
    for (const compiler of [target, "nvcc", "cuda", "hip"] as const) {
      const choices = new Set(choicesIn({ compiler, side: "device" }));
      if (choices.size === 0) continue;
      const onHost = choicesIn({ compiler, side: "host" });
      const isCertain = choices.size === 1 && onHost.length > 0 && onHost.every((bits) => choices.has(bits));
      return {
        bits: [...choices, ...onHost].reduce((all, bits) => all | bits),
        isCertain,
        isActive: compiler === target,
      };
    }
    return { bits: 0, isCertain: true, isActive: true };
  }

  /** The attributes of each expansion that the word may have. */
  private bitsOfWord(word: string, view: PassView, known: Map<string, number[]>, depth = 0): number[] {
    if (BITS.has(word) || !this.project.macros.gpuSpecifiers.has(word) || depth > LIMITS.macroDepth)
      return [BITS.get(word) ?? 0];
    let choices = known.get(word);
    if (choices) return choices;
    known.set(word, [0]);
    choices = [
      ...new Set(view.definitionsOf(word).flatMap((definition) => this.bitsOfBody(definition, view, known, depth))),
    ];
    // A definition without attributes is the one for builds without a GPU.
    choices = choices.some(Boolean) ? choices.filter(Boolean) : [0];
    known.set(word, choices);
    return choices;
  }

  private bitsOfBody({ body }: MacroDefinition, view: PassView, known: Map<string, number[]>, depth = 0): number[] {
    return body.reduce(
      (all, { text }) => [
        ...new Set(this.bitsOfWord(text, view, known, depth + 1).flatMap((bits) => all.map((other) => other | bits))),
      ],
      [0],
    );
  }
}
