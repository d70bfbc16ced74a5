import { memo } from "../memo.ts";
import type { FunctionDeclaration, Place, SourceFile } from "../syntax/model.ts";
import { endOf } from "../syntax/place.ts";
import { AttributeMacros, BITS, KERNEL } from "./attribute-macros.ts";
import { HiddenAttributes } from "./hidden-attributes.ts";
import type { MacroDefinition } from "./macro-definition.ts";
import type { PassView } from "./pass-view.ts";
import type { TargetFacts } from "./target-facts.ts";

export type Space = "unmarked" | "host" | "device" | "host-device" | "kernel";

/** What the attributes of a function or lambda say, with the project's macros resolved. */
export interface Marking {
  readonly space: Space;
  /** The attributes and macros that say so. */
  readonly words: readonly string[];
  /** False if a macro has definitions that disagree, or may be an attribute that the project does not define. */
  readonly isCertain: boolean;
  /** Its head has a word that may be an attribute, and whose meaning is not known. */
  readonly isOpaque?: boolean;
  /** False if a macro gives its attributes to other compilers only, and nothing to the target. */
  readonly isActive: boolean;
}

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

const UNMARKED: Marking = { space: "unmarked", words: [], isCertain: true, isActive: true };

/** Resolves `__host__`, `__device__` and `__global__` through the project's macros. */
export class ExecutionSpaces {
  readonly #macros: AttributeMacros;
  #hidden: HiddenAttributes | undefined;
  /** By `outline.words`, a list that the functions of a file share if they have the same words. */
  #byWords = new Map<readonly string[], Marking>();
  /** For the functions whose words alone do not settle it. */
  #byFunction = new Map<FunctionDeclaration, Marking>();
  readonly #alike = new Map<string, Marking>();

  constructor(private readonly project: TargetFacts) {
    this.#macros = new AttributeMacros(project);
  }

  /** Keeps what an earlier version of the project, with the same macros, has resolved. */
  takeOver(earlier: ExecutionSpaces, replaced: Iterable<SourceFile>): void {
    this.#macros.takeOver(earlier.#macros);
    this.#byWords = earlier.#byWords;
    this.#byFunction = earlier.#byFunction;
    for (const file of replaced) if (file.hasOutline) for (const each of file.functions) this.#byFunction.delete(each);
  }

  of(declaration: FunctionDeclaration): Marking {
    return this.#byWords.get(declaration.outline.words) ?? this.#byFunction.get(declaration) ?? this.read(declaration);
  }

  private read(declaration: FunctionDeclaration): Marking {
    const { outline } = declaration;
    this.#hidden ??= new HiddenAttributes(this.project.macros);
    const hidden = this.#hidden;
    const own = this.ofWords(outline.words, declaration);
    let marking =
      own === UNMARKED
        ? own
        : memo(this.#alike, `${own.space} ${own.isCertain} ${own.isActive} ${own.words}`, () => own);
    const dependsOnPlace = (word: string): boolean => hidden.isSuspect(word) || this.project.macros.isEverPushed(word);
    if (!outline.words.some(dependsOnPlace)) this.#byWords.set(outline.words, marking);
    else {
      if (hidden.mayBeIn(declaration)) marking = { ...marking, isCertain: false, isOpaque: true };
      this.#byFunction.set(declaration, marking);
    }
    return marking;
  }

  /** For a lambda, pass the texts of its attributes and its introducer macro. */
  ofWords(allWords: readonly string[], at: Place): Marking {
    const { gpuSpecifiers } = this.project.macros;
    const words = allWords.filter((word) => gpuSpecifiers.has(word) && this.#macros.meaning(word, at).bits !== 0);
    if (words.length === 0) return UNMARKED;
    const meanings = words.map((word) => this.#macros.meaning(word, at));
    return {
      space: spaceOfBits(meanings.reduce((all, { bits }) => all | bits, 0)),
      words,
      isCertain: meanings.every(({ isCertain }) => isCertain),
      isActive: meanings.every(({ isActive }) => isActive),
    };
  }

  /** The definitions of a macro that carry GPU attributes and may be in force. */
  markingDefinitions(name: string, view: PassView): MacroDefinition[] {
    return this.#macros.markingDefinitions(name, view);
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
      const near = includes.inSight(macros.definitionsOf(name), file);
      if (!near.some((definition) => includes.includes(file, definition.file))) return false;
      const { bits, isCertain, isActive } = this.#macros.meaning(name, endOf(file));
      return (
        spaceOfBits(bits) === space &&
        isCertain &&
        isActive &&
        !macros.isEverUndefined(name) &&
        this.givesOnlyAttributes(name)
      );
    });
  }
}
