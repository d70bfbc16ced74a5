import type { FunctionDeclaration } from "../syntax/function-declaration.ts";
import { BUILTIN_TYPES, isKeyword, looksLikeMacro } from "../syntax/keywords.ts";
import { LIMITS } from "../syntax/limits.ts";
import type { Place } from "../syntax/place.ts";
import type { SourceFile } from "../syntax/source-file.ts";
import type { MacroDefinition } from "./macro-definition.ts";
import type { PassView } from "./pass-view.ts";
import type { Pass } from "./passes.ts";
import type { Project } from "./project.ts";

export type Space = "unmarked" | "host" | "device" | "host-device" | "kernel";

/** What the attributes of a function or lambda say, with the project's macros resolved. */
export interface Marking {
  readonly space: Space;
  /** The attributes and macros that say so. */
  readonly words: readonly string[];
  /** False if a macro has definitions that disagree, or may be an attribute that the project does not define. */
  readonly isCertain: boolean;
  /** False if a macro gives its attributes to other compilers only, and nothing to the target. */
  readonly isActive: boolean;
}

const [HOST, DEVICE, KERNEL] = [1, 2, 4];
const BITS = new Map(Object.entries({ __host__: HOST, __device__: DEVICE, __global__: KERNEL }));
const SPACES: readonly Space[] = ["unmarked", "host", "device", "host-device"];
const spaceOfBits = (bits: number): Space => SPACES[bits] ?? "kernel";

export const SPACE_ATTRIBUTES: Readonly<Record<Space, string>> = {
  unmarked: "",
  host: "__host__",
  device: "__device__",
  "host-device": "__host__ __device__",
  kernel: "__global__",
};

/** The space of a function that has the attributes of all these, as nvcc merges them. */
export function mergeSpaces(spaces: readonly Space[]): Space {
  return spaceOfBits(spaces.reduce((bits, space) => bits | (space === "kernel" ? KERNEL : SPACES.indexOf(space)), 0));
}

interface Meaning {
  readonly bits: number;
  readonly isCertain: boolean;
  readonly isActive: boolean;
}

const endOf = (file: SourceFile): Place => file.place({ start: file.text.length, end: file.text.length });

/** `__attribute__((device))`, which no rule can take apart. */
const hasSpelledOutAttribute = ({ outline, file, start }: FunctionDeclaration): boolean =>
  outline.words.includes("__attribute__") &&
  /__attribute__\s*\(\([\w\s,]*\b(?:host|device|global)\b/.test(file.text.slice(start, outline.signatureEnd));

const UNMARKED: Marking = { space: "unmarked", words: [], isCertain: true, isActive: true };

/** Resolves `__host__`, `__device__` and `__global__` through the project's macros. */
export class ExecutionSpaces {
  #meanings = new Map<string, Meaning>();
  #markings = new WeakMap<FunctionDeclaration, Marking>();

  readonly #alike = new Map<string, Marking>();
  #latestFile: SourceFile | undefined;
  #inLatestFile = new Map<string, Meaning>();

  constructor(private readonly project: Project) {}

  /** Keeps what an earlier version of the project, with the same macros, has resolved. */
  takeOver(earlier: ExecutionSpaces): void {
    this.#meanings = earlier.#meanings;
    this.#markings = earlier.#markings;
  }

  of(declaration: FunctionDeclaration): Marking {
    let marking = this.#markings.get(declaration);
    if (!marking) {
      const own = this.ofWords(declaration.outline.words, declaration);
      const key = `${own.space} ${own.isCertain} ${own.isActive} ${own.words}`;
      marking = this.#alike.get(key) ?? own;
      this.#alike.set(key, marking);
      if (this.hasForeignMacro(declaration) || hasSpelledOutAttribute(declaration))
        marking = { ...marking, isCertain: false };
      this.#markings.set(declaration, marking);
    }
    return marking;
  }

  /** For a lambda, pass the texts of its attributes and its introducer macro. */
  ofWords(allWords: readonly string[], at: Place): Marking {
    const { gpuSpecifiers } = this.project.macros;
    const words = allWords.filter((word) => gpuSpecifiers.has(word) && this.meaning(word, at).bits !== 0);
    if (words.length === 0) return UNMARKED;
    const meanings = words.map((word) => this.meaning(word, at));
    return {
      space: spaceOfBits(meanings.reduce((all, { bits }) => all | bits, 0)),
      words,
      isCertain: meanings.every(({ isCertain }) => isCertain),
      isActive: meanings.every(({ isActive }) => isActive),
    };
  }

  /** The definitions of a macro that carry GPU attributes and may be in force. */
  markingDefinitions(name: string, view: PassView): MacroDefinition[] {
    return view
      .definitionsOf(name)
      .filter((definition) => this.bitsOfBody(definition, view, new Map([[name, [0]]])).some(Boolean));
  }

  /** Whether a word is a GPU attribute, or a macro that never expands to anything else, such as `inline`. */
  givesOnlyAttributes(word: string, depth = 0): boolean {
    const { macros } = this.project;
    if (BITS.has(word)) return true;
    if (depth > 8 || macros.shapes(word)?.takesArguments !== false) return false;
    return macros
      .definitionsOf(word)
      .every(({ body }) => body.every(({ text }) => this.givesOnlyAttributes(text, depth + 1)));
  }

  /** The project's macros that `file` includes and that expand to the attributes of `space` and to nothing else. */
  macrosFor(space: Space, file: SourceFile): string[] {
    const { macros, includes } = this.project;
    return [...macros.gpuSpecifiers].filter((name) => {
      if (!macros.definitionsOf(name).some((definition) => includes.includes(file, definition.file))) return false;
      const { bits, isCertain, isActive } = this.meaning(name, endOf(file));
      return (
        spaceOfBits(bits) === space &&
        isCertain &&
        isActive &&
        !macros.isEverUndefined(name) &&
        this.givesOnlyAttributes(name)
      );
    });
  }

  /** More than one word that could be the return type means that one of them is something else. */
  private hasForeignMacro({ outline, isConstructor, isDestructor, name, file }: FunctionDeclaration): boolean {
    const isForeign = (word: string): boolean => looksLikeMacro(word) && !isKeyword(word) && !file.shapes(word);
    if (!outline.words.some(isForeign)) return false;
    const head = file.text.slice(outline.specifiersStart, outline.declaratorStart);
    const before = outline.words.filter((word) => head.includes(word));
    const names = before.filter(
      (word) => /^\w+$/.test(word) && !isKeyword(word) && file.shapes(word)?.role !== "specifier",
    );
    const hasType =
      isConstructor || isDestructor || name.startsWith("operator ") || before.some((word) => BUILTIN_TYPES.has(word));
    return names.some(isForeign) && names.length > (hasType ? 0 : 1);
  }

  private meaning(word: string, at: Place): Meaning {
    const bits = BITS.get(word);
    if (bits) return { bits, isCertain: true, isActive: true };
    const definitions = this.project.macros.definitionsAt(word, at);
    if (definitions[0]?.onlyIn) return this.resolve(word, [at]);
    if (this.#latestFile !== at.file) [this.#latestFile, this.#inLatestFile] = [at.file, new Map()];
    const meaning = this.#inLatestFile.get(word) ?? this.meaningIn(at.file, word, definitions);
    this.#inLatestFile.set(word, meaning);
    return meaning;
  }

  private meaningIn(user: SourceFile, word: string, definitions: readonly MacroDefinition[]): Meaning {
    const { includes } = this.project;
    const homes = [...new Set(definitions.map(({ file }) => file))];
    const visible = homes.length > 1 ? homes.filter((home) => includes.shareAUnit(user, home)) : homes;
    const sources = visible.length > 0 ? visible : homes;
    const key = [word, ...sources.map(({ path }) => path)].join("\0");
    const meaning = this.#meanings.get(key) ?? this.resolve(word, sources.map(endOf));
    this.#meanings.set(key, meaning);
    return meaning;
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
