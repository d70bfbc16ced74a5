// Which unmarked functions can run on the device, together with all that they call.
import type { Callable, CallGraph, FunctionDeclaration, Project, ProjectContext, Use } from "../../../src/unstable.ts";
import { keepsNvcc } from "../../helpers/visibility.ts";
import { holdsGpuCode } from "../helpers/gpu-units.ts";
import { defaultValueObstacle } from "./default-values.ts";
import { hiddenMemberObstacle } from "./hidden-members.ts";
import { hostInstanceObstacle, optionalTypeObstacle } from "./host-instances.ts";
import {
  declarationObstacle,
  externObstacle,
  foreignTypeIn,
  hookObstacle,
  type Obstacle,
  objectObstacle,
  uncheckedVariableIn,
  unreadObstacle,
  variableArrayObstacle,
  verdictOn,
} from "./obstacles.ts";
import { optionalAssemblyObstacle } from "./optional-assembly.ts";
import { optionalLocalObstacle } from "./optional-locals.ts";
import { otherMeaningObstacle } from "./other-meanings.ts";
import { overriderObstacle } from "./overriders.ts";
import { allocatorsOf, hasSilentRival, redeclaresMath } from "./silent-rivals.ts";
import { staticMemberObstacle } from "./static-members.ts";

/** `through` is the callee, overrider or specialisation that has the obstacle, if the function itself has none. */
export interface Blocked extends Obstacle {
  readonly through?: Callable;
}

const FORCED = /#\s*pragma\s+clang\s+force_cuda_host_device/;

/** Whether clang takes it for a host function although nobody has said that it is one. */
export function lacksAttributes({ marking, declarations, definition }: Callable, { macros }: Project): boolean {
  const implicit = macros.expandingTo(["constexpr", "consteval"]);
  return (
    marking.space === "unmarked" &&
    marking.isCertain &&
    declarations.length > 0 &&
    !declarations.some(redeclaresMath) &&
    !(definition && !definition.body && declarations.length === 1) &&
    declarations.every(
      ({ outline, file }) =>
        !outline.words.some((word) => implicit.has(word) || macros.gpuSpecifiers.has(word)) &&
        !file.directives.some(({ subject, text }) => subject === "clang" && FORCED.test(text)),
    )
  );
}

/** The callees of a call that is made whenever its code is compiled. */
export const sureCallees = (use: Use): readonly Callable[] =>
  (use.doubt === undefined || use.doubt === "condition") && use.kind !== "launch" ? use.callees : [];

export class Fitness {
  readonly #blocked = new Map<Callable, Blocked>();
  readonly #deviceOnly = new Set<Callable>();
  readonly #dependants = new Map<Callable, Callable[]>();
  readonly #families = new Map<Callable, readonly Callable[]>();
  readonly #examined = new Set<Callable>();

  constructor(
    private readonly graph: CallGraph,
    private readonly context: Pick<ProjectContext, "project" | "canEdit" | "options">,
    /** clang will check the result, so what is merely unknown is no obstacle. */
    private readonly isGuided: boolean,
    /** For each function, the overloads that some call may mean instead. */
    private readonly rivals: ReadonlyMap<Callable, readonly Callable[]> = new Map(),
  ) {}

  obstacleOf(callable: Callable): Blocked | undefined {
    this.examine(callable);
    return this.#blocked.get(callable);
  }

  /** Whether it uses, directly or not, what the host lacks. */
  isDeviceOnly(callable: Callable): boolean {
    this.examine(callable);
    return this.#deviceOnly.has(callable);
  }

  /** The functions that must have the same attributes: overriders, specialisations, and versions under other `#if`s. */
  familyOf(callable: Callable): readonly Callable[] {
    let family = this.#families.get(callable);
    if (!family) {
      const { graph, context } = this;
      const members = new Set([callable]);
      for (const each of members) {
        const kin = each.declarations
          .flatMap((declaration) => this.kinOf(declaration))
          .map((other) => graph.callableOf(other));
        for (const other of [...kin, ...(graph.virtualFamily(each) ?? [])])
          if (lacksAttributes(other, context.project)) members.add(other);
      }
      family = [...members];
      for (const each of family) this.#families.set(each, family);
    }
    return family;
  }

  private kinOf(declaration: FunctionDeclaration): FunctionDeclaration[] {
    const { declarations, includes } = this.context.project;
    const isSpecial = (each: FunctionDeclaration): boolean =>
      each.isSpecialization || each.outline.form === "instantiation";
    const instances =
      declaration.templateParameters.length === 0 && !isSpecial(declaration)
        ? []
        : declarations
            .functionsNamed(declaration.name)
            .filter(
              (other) =>
                isSpecial(other) !== isSpecial(declaration) &&
                (other.templateParameters.length > 0 || isSpecial(other)) &&
                other.owners.at(-1)?.name === declaration.owners.at(-1)?.name &&
                other.parameters.length === declaration.parameters.length &&
                includes.shareAUnit(other.file, declaration.file),
            );
    return declaration.outline.form === "instantiation" || (declaration.isInClass && declaration.isDefinition)
      ? instances
      : [...instances, ...declarations.redeclarationsOf(declaration).same];
  }

  /** What must run on the device if this does, and has no attributes that vouch for it. */
  needsOf(callable: Callable): Callable[] {
    const { project } = this.context;
    const own = lacksAttributes(callable, project);
    // Marking one overload alone would let clang bind the other's callers to it.
    const others = own ? [...this.familyOf(callable), ...(this.rivals.get(callable) ?? [])] : [];
    const uses = this.graph.usesOf(callable);
    // No error would show that a call whose overload is in doubt has lost the one that it means.
    const passedOver = (own || callable.lambda ? uses : [])
      .filter(({ kind }) => kind === "call")
      .flatMap((use) => (use.doubt === "receiver" ? use.callees : use.candidates))
      .concat(own ? allocatorsOf(callable, project) : [])
      .filter((each) => lacksAttributes(each, project) && hasSilentRival(each, project));
    return [...uses.flatMap(sureCallees), ...others, ...passedOver].filter(
      ({ marking }) => marking.space === "unmarked",
    );
  }

  private examine(start: Callable): void {
    if (this.#examined.has(start)) return;
    const fresh = new Set([start]);
    const touched = new Set([start]);
    for (const callable of fresh) {
      this.#examined.add(callable);
      this.judge(callable);
      for (const needed of this.needsOf(callable)) {
        if (!this.#examined.has(needed)) fresh.add(needed);
        touched.add(needed);
        this.#dependants.get(needed)?.push(callable) ?? this.#dependants.set(needed, [callable]);
      }
    }
    const pending = [...touched];
    for (const callee of pending)
      for (const caller of fresh.has(callee)
        ? (this.#dependants.get(callee) ?? [])
        : this.lastDependants(callee, fresh)) {
        const obstacle = this.#blocked.has(caller) ? undefined : this.#blocked.get(callee);
        const spreads =
          this.#deviceOnly.has(callee) && !this.#deviceOnly.has(caller) && !this.rivals.get(caller)?.includes(callee);
        if (obstacle) this.#blocked.set(caller, { ...obstacle, through: obstacle.through ?? callee });
        if (spreads) this.#deviceOnly.add(caller);
        if (obstacle || spreads) pending.push(caller);
      }
  }

  /** The earlier dependants of a function that was judged before have its verdict already. */
  private lastDependants(callee: Callable, fresh: ReadonlySet<Callable>): Callable[] {
    const all = this.#dependants.get(callee) ?? [];
    return all.slice(all.findLastIndex((each) => !fresh.has(each)) + 1);
  }

  private judge(callable: Callable): void {
    const { project } = this.context;
    const isOwn = lacksAttributes(callable, project);
    const isInstantiation = callable.declarations[0]?.outline.form === "instantiation";
    const verdicts = this.graph.usesOf(callable).map((use) => verdictOn(use, project));
    // clang looks at a constexpr function's `throw` only if it is run, which is how such functions report errors.
    const inBody = verdicts.filter(
      (verdict): verdict is Obstacle => typeof verdict === "object" && (isOwn || verdict.reason !== "exception"),
    );
    const declared = isOwn
      ? [
          isInstantiation ? undefined : declarationObstacle(callable, project),
          overriderObstacle(callable, this.graph, project),
          hiddenMemberObstacle(callable, project),
          this.placeObstacle(callable),
          keepsNvcc(this.context) ? staticMemberObstacle(callable, project) : undefined,
          keepsNvcc(this.context) ? hostInstanceObstacle(callable, project) : undefined,
          keepsNvcc(this.context) ? optionalTypeObstacle(callable, project) : undefined,
          keepsNvcc(this.context) ? otherMeaningObstacle(callable, project) : undefined,
          keepsNvcc(this.context) ? optionalAssemblyObstacle(callable, project) : undefined,
          keepsNvcc(this.context) ? hookObstacle(callable, project) : undefined,
          externObstacle(callable, project),
          objectObstacle(callable, project),
          optionalLocalObstacle(callable, project),
          unreadObstacle(callable),
          variableArrayObstacle(callable, project),
          this.isGuided ? uncheckedVariableIn(this.graph.usesOf(callable), project) : undefined,
        ]
      : [];
    const ofTypes = isOwn ? [foreignTypeIn(callable, project), defaultValueObstacle(callable, project)] : [];
    const obstacles = [...declared, ...inBody, ...ofTypes].filter((each) => each !== undefined);
    const obstacle = obstacles.find(({ reason }) => reason !== "unknown") ?? (this.isGuided ? undefined : obstacles[0]);
    if (obstacle) this.#blocked.set(callable, obstacle);
    const uses = this.graph.usesOf(callable);
    const isSeenByHost = ({ at }: Use): boolean =>
      project.view({ compiler: project.target, side: "host" }, at).sees(at) !== false;
    if (uses.some((use, index) => verdicts[index] === "device" && isSeenByHost(use))) this.#deviceOnly.add(callable);
  }

  private placeObstacle({ declarations, definition }: Callable): Obstacle | undefined {
    const outside = declarations.find(({ file }) => !this.context.canEdit(file));
    if (outside)
      return { at: outside.namePlace, because: "is declared in a file outside the paths", reason: "outside-paths" };
    if (!definition || definition.file.isHeader || this.isGpuUnit(definition)) return undefined;
    return { at: definition.namePlace, because: "is defined in a file that holds no GPU code", reason: "host-unit" };
  }

  private isGpuUnit({ file }: FunctionDeclaration): boolean {
    return (
      holdsGpuCode(file, this.context.project) ||
      file.functions.some(
        (each) => this.graph.deviceCode.has(this.graph.callableOf(each)) && each.outline.words.includes("static"),
      ) ||
      this.graph.crossings.some(({ lambda }) => lambda.file === file)
    );
  }
}
