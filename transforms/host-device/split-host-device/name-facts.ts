import {
  codeOf,
  type Directive,
  type FunctionDeclaration,
  includesOf,
  looksLikeMacro,
  type OtherDeclaration,
  type Pass,
  type Place,
  type Project,
  type Side,
  type SourceFile,
} from "../../../src/unstable.ts";
import { isStaticMember, storageOf } from "../../helpers/host-variables.ts";
import { isUnderPassTest } from "../../helpers/pass-conditions.ts";
import { hasWord } from "../../helpers/specifiers.ts";

/** The `#include`s of other projects' headers that one pass may skip, and the project's files that come in only that way. */
export function findPassIncludes(project: Project): { foreign: Directive[]; included: Set<SourceFile> } {
  const includes = project.files.flatMap(includesOf);
  const conditional = includes.filter(({ directive }) => isUnderPassTest(directive.branch, project));
  const included = new Set(conditional.flatMap((include) => project.resolve(include)));
  const always = new Set(
    includes.filter(({ directive }) => !included.has(directive.file)).flatMap((include) => project.resolve(include)),
  );
  for (const file of included)
    for (const next of includesOf(file).flatMap((include) => project.resolve(include)))
      if (!always.has(next)) included.add(next);
  const foreign = [...conditional, ...[...included].flatMap(includesOf)].filter(
    (include) => project.resolve(include).length === 0,
  );
  return { foreign: foreign.map(({ directive }) => directive), included };
}

/** Where a name is looked up. */
export interface Reach {
  /** The class that is searched first, or what stands before `::`. */
  readonly className: string | undefined;
  /** It follows `.` or `->`. */
  readonly isMember: boolean;
}

/** A macro from elsewhere may give the storage, and clang copies a constant of any type to the device. */
function mayBeReadable(variable: OtherDeclaration, name: string): boolean {
  const words = variable.file.tokensIn(variable).map(({ text }) => text);
  const head = words.slice(0, words.indexOf(name));
  return (
    head.some(
      (word) => looksLikeMacro(word) && /CONST|DEVICE|MANAGED|SHARED/.test(word) && !variable.file.shapes(word),
    ) ||
    (head.lastIndexOf("const") > head.lastIndexOf("*") && !head.includes("extern"))
  );
}

/** What the project says of the names that one file can see. Scopes are ignored, so every answer errs on the safe side. */
export class NameFacts {
  constructor(
    private readonly project: Project,
    private readonly file: SourceFile,
  ) {}

  functions(name: string): FunctionDeclaration[] {
    return this.visible(this.project.declarations.functionsNamed(name));
  }

  declarations(name: string): Place[] {
    const { declarations } = this.project;
    return [
      ...this.functions(name),
      ...this.visible(declarations.classesNamed(name)),
      ...this.visible(declarations.othersNamed(name)),
    ];
  }

  runsOn(declaration: FunctionDeclaration, side: Side): boolean {
    const { space, isCertain, isOpaque } = this.project.spaces.of(declaration);
    if (!isCertain && !isOpaque && side === "device") return false;
    if (
      space === "unmarked" &&
      (declaration.outline.form === "special" || hasWord(declaration, ["constexpr"], this.project))
    )
      return true;
    return space === "host-device" || (space === "device") === (side === "device");
  }

  /** Whether the function runs on the side, itself or through an overload with the same parameters. */
  hasFormFor(declaration: FunctionDeclaration, side: Side): boolean {
    const { same } = this.project.declarations.redeclarationsOf(declaration);
    return [declaration, ...same].some((each) => this.runsOn(each, side));
  }

  /** nvcc declares `printf` for the host unasked, and clang does not. */
  hasHostPrintf(): boolean {
    const { project, file } = this;
    const supplies = (each: SourceFile): boolean =>
      includesOf(each).some(
        ({ name, directive }) =>
          /^(?:c?stdio|iostream|string$)/.test(name) && !isUnderPassTest(directive.branch, project),
      );
    return project.files.some((each) => project.includes.includes(file, each) && supplies(each));
  }

  /** Whether host code finds a math function by its bare name: the project's own, the standard library's or C's. */
  hasHostMath(name: string): boolean {
    const { project, file } = this;
    const supplies = ({ code }: SourceFile): boolean =>
      !/^m(?:in|ax)$/.test(name) && /^using\s+namespace\s+std\b|#\s*include\s*[<"]math\.h[>"]/m.test(code);
    return (
      this.functions(name).some((each) => !each.isInClass && this.runsOn(each, "host")) ||
      this.visible(project.declarations.othersNamed(name)).some(({ kind }) => kind === "using") ||
      project.files.some((each) => (each === file || project.includes.includes(file, each)) && supplies(each))
    );
  }

  /** Whether the name may mean a variable that only the other side may read. `reach` says which scopes count. */
  isForeignVariable(name: string, side: Side, reach: Reach): boolean {
    const { project } = this;
    const all = this.visible(project.declarations.othersNamed(name));
    const members = all.filter(({ scope }) => scope.at(-1)?.kind === "class");
    const isForeign = (variable: OtherDeclaration): boolean => {
      if (variable.kind !== "variable" || (members.includes(variable) && !isStaticMember(variable, project)))
        return false;
      if (side === "host") return /__shared__/.test(codeOf(variable));
      return storageOf(variable, name, project) === "host" && !mayBeReadable(variable, name);
    };
    const own = members.filter(({ scope }) => scope.at(-1)?.name === reach.className);
    if (own.length > 0) return own.some(isForeign);
    if (reach.isMember) return members.some(isForeign);
    // A member of a base hides the variables outside.
    return reach.className && members.length > 0
      ? members.some(isForeign)
      : all.some((each) => !members.includes(each) && isForeign(each));
  }

  /** Whether some declaration of the name exists in one pass only. `except` is code whose own `#if`s do not count. */
  differsByPass(name: string, except: (declaration: Place) => boolean): boolean {
    const { included } = this.project.derive(findPassIncludes);
    return this.declarations(name).some(
      (each) =>
        !except(each) && (included.has(each.file) || isUnderPassTest(each.file.branchAt(each.start), this.project)),
    );
  }

  /** Whether a name that the project does not declare may come from a header that one pass skips. */
  skipsHeaders(own: Pass, other: Pass): boolean {
    const { project, file } = this;
    const { foreign, included } = project.derive(findPassIncludes);
    const isSkipped = (include: Directive): boolean =>
      included.has(include.file) ||
      (project.view(own, include).sees(include) !== false && project.view(other, include).sees(include) !== true);
    return foreign.some((include) => project.includes.shareAUnit(include.file, file) && isSkipped(include));
  }

  private visible<T extends Place>(declarations: readonly T[]): T[] {
    return this.project.includes.inSight(declarations, this.file);
  }
}
