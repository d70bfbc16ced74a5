import {
  type Directive,
  type EditBuilder,
  type Place,
  type Project,
  type SourceFile,
  SPACE_ATTRIBUTES,
  type Space,
} from "../../src/unstable.ts";
import { above, type IncludesByFile, includesSureOf, isUnconditional } from "./header-order.ts";
import { attributeStubs } from "./keyword-macros.ts";
import { ASKS_FOR_GPU_COMPILER, gpuUnitsOf, isInPortableUnit, isReadByPlainSource } from "./readers.ts";
import { mayBeUndefined } from "./undefined-macros.ts";
import { plainMaySee } from "./visibility.ts";

export const GPU_SOURCE = /\.(?:cu|cuh|hip)$/;
const isRaw = (word: string): boolean => /^__(?:host|device|global)__$/.test(word);

const RUNTIME_HEADER = /^(?:hip\/hip_runtime|cuda_runtime)\.h$/;

const runtimeIncludes = (project: Project): IncludesByFile =>
  includesSureOf(project, ({ name }) => RUNTIME_HEADER.test(name));

/** Whether the place always comes after a runtime header, which defines the attributes for any compiler. */
const hasRuntimeHeader = (place: Place, project: Project): boolean =>
  above(project.derive(runtimeIncludes), place).some(isUnconditional);

/** Whether each definition that a compiler without a GPU may get leads to a plain attribute. */
function staysRaw(word: string, file: SourceFile, project: Project, expanding: readonly string[] = []): boolean {
  if (isRaw(word)) return true;
  if (expanding.includes(word)) return false;
  const definitions = project.includes
    .inSight(project.macros.definitionsOf(word), file)
    .filter((each) => plainMaySee(project, each));
  return (
    definitions.length > 0 &&
    definitions.every(({ body }) => body.some(({ text }) => staysRaw(text, file, project, [...expanding, word])))
  );
}

/** Chooses how to write GPU attributes at one place, so that every compiler that reads it goes on accepting it. */
export class AttributeSpelling {
  /** The attribute words that the file's functions use wherever the place is compiled, with how often and from where on. */
  readonly #used = new Map<string, { count: number; first: number }>();

  constructor(
    private readonly at: Place,
    private readonly project: Project,
  ) {
    const { file, start } = at;
    const branch = file.branchAt(start);
    for (const declaration of file.functions) {
      const { words } = project.spaces.of(declaration);
      const other = words.length > 0 ? file.branchAt(declaration.start) : branch;
      if (other && other !== branch && !other.conditional.isIncludeGuard) continue;
      for (const word of words) {
        const { count = 0, first = declaration.start } = this.#used.get(word) ?? {};
        this.#used.set(word, { count: count + 1, first });
      }
    }
  }

  /** Whether the word may stand here, and adds nothing but attributes. */
  allows(word: string): boolean {
    const { at, project } = this;
    if (isRaw(word)) return this.takesRaw(word);
    if (!project.spaces.givesOnlyAttributes(word)) return false;
    if (mayBeUndefined(word, at, project)) return false;
    if ((this.#used.get(word)?.first ?? Infinity) <= at.start) return true;
    const isAbove = project.macros
      .definitionsOf(word)
      .some(({ file, start }) => (file === at.file ? start < at.start : project.includes.includesBefore(at, file)));
    return isAbove && (this.suitsPlainCompiler(word) || this.isReadByGpuCompilersOnly());
  }

  /** Whether a compiler without a GPU has the macro, and not just as the attributes that it lacks. */
  private suitsPlainCompiler(macro: string): boolean {
    const { at, project } = this;
    if (project.view({ compiler: "plain", side: "host" }, at).isDefined(macro) === false) return false;
    return this.stubs.length > 0 || !staysRaw(macro, at.file, project);
  }

  /** The project's own macro, else the plain attributes, else a macro that the edit defines. */
  write(space: Space, edit: EditBuilder): string {
    const { file } = this.at;
    const uses = (word: string): number => this.#used.get(word)?.count ?? 0;
    const known = [...this.#used.keys()].filter((word) => {
      const marking = this.project.spaces.ofWords([word], this.at);
      return !isRaw(word) && marking.space === space && marking.isCertain && marking.isActive;
    });
    const macros = [...known, ...this.project.spaces.macrosFor(space, file)].sort((a, b) => uses(b) - uses(a));
    const own = macros.find((word) => this.allows(word));
    if (own) return own;
    if (SPACE_ATTRIBUTES[space].split(" ").every((word) => this.takesRaw(word))) return SPACE_ATTRIBUTES[space];
    const name = `CLANGIFY_${space.toUpperCase().replace("-", "_")}`;
    edit.addToPreamble(
      file,
      `#if defined(__CUDACC__) || defined(__HIPCC__)\n#define ${name} ${SPACE_ATTRIBUTES[space]}\n#else\n#define ${name}\n#endif`,
    );
    return name;
  }

  private takesRaw(word: string): boolean {
    return (
      this.#used.has(word) ||
      (this.stubs.some(({ subject }) => subject === word) && this.usesRaw) ||
      this.isReadByGpuCompilersOnly()
    );
  }

  private get usesRaw(): boolean {
    return [...this.#used.keys()].some(isRaw);
  }

  private get stubs(): Directive[] {
    return attributeStubs(this.at.file, this.project).filter(({ subject }) => isRaw(subject));
  }

  private isReadByGpuCompilersOnly(): boolean {
    const { at, project } = this;
    const isPortable = isInPortableUnit(at.file, project);
    if (this.usesRaw && this.stubs.length === 0 && !isPortable) return true;
    if (!plainMaySee(project, at)) return true;
    if (hasRuntimeHeader(at, project)) return true;
    if (isPortable) return false;
    const isReadByPlain = isReadByPlainSource(at.file, project);
    if (GPU_SOURCE.test(at.file.path)) return isReadByPlain !== true;
    return !isReadByPlain && !ASKS_FOR_GPU_COMPILER.test(at.file.code) && gpuUnitsOf(at.file, project).length > 0;
  }
}
