import {
  areAlternatives,
  type Branch,
  type Condition,
  type Conditional,
  contains,
  type EditBuilder,
  type FunctionDeclaration,
  isKeyword,
  itemsIn,
  joinConditions,
  negate,
  type PassView,
  type Place,
  type Project,
  type ProjectContext,
  type Side,
  type SourceFile,
} from "../../../src/unstable.ts";
import { deviceStubFor } from "../../helpers/keyword-macros.ts";
import { localTypeIn } from "../../helpers/local-types.ts";
import { isUnderPassTest, mentionsPass } from "../../helpers/pass-conditions.ts";
import { hasWord } from "../../helpers/specifiers.ts";
import { holdsOnly, passConditionals } from "./candidates.ts";
import { clangGuard, type Language, passTest } from "./guard.ts";
import { BodyCheck } from "./hazards.ts";
import { NameFacts } from "./name-facts.ts";
import { definedAway } from "./obstacle.ts";
import { hasDeducedType, returnsNothing, SIDES } from "./overloads.ts";
import { Specialisation } from "./specialise.ts";
import { useAgainst } from "./twin-uses.ts";

/** A host and a device definition of one function, of which each pass sees one. clang must see both in both. */
type Twins = Record<Side, FunctionDeclaration>;

const opposite = (side: Side): Side => (side === "host" ? "device" : "host");
const branchOf = ({ file, start }: FunctionDeclaration): Branch | undefined => file.branchAt(start);

class TwinFixer {
  private readonly project: Project;
  private readonly language: Language;

  constructor(private readonly context: ProjectContext) {
    this.project = context.project;
    this.language = context.options.target as Language;
  }

  /** Twins whose definitions stand in the same two branches are fixed together. */
  fixAll(file: SourceFile): void {
    const candidates = new Set(
      passConditionals(file, this.project).flatMap((conditional) => itemsIn(file.functions.items, conditional)),
    );
    const groups = new Map<string, Twins[]>();
    for (const twins of [...candidates].flatMap((device) => this.twinsOf(device) ?? [])) {
      const key = SIDES.map((side) => `${twins[side].file.path}${branchOf(twins[side])?.start}`).join();
      groups.set(key, [...(groups.get(key) ?? []), twins]);
    }
    for (const group of groups.values()) this.fix(group as [Twins, ...Twins[]]);
  }

  /** The pass of `side`, given that it sees the device definition. */
  private view({ device }: Twins, side: Side, at: FunctionDeclaration): PassView {
    return this.project
      .view({ compiler: this.language, side: "device" }, at)
      .assumingOutsidePass(branchOf(device))
      .inPass({ side });
  }

  private twinsOf(device: FunctionDeclaration): Twins | undefined {
    const { project, language } = this;
    if (!device.body || project.spaces.of(device).space !== "device") return undefined;
    const devicePass = project.view({ compiler: language, side: "device" }, device);
    if (devicePass.sees(device) === false) return undefined;
    const hosts = project.declarations
      .redeclarationsOf(device)
      .same.filter((each) => each.body && /^(?:host|unmarked)$/.test(project.spaces.of(each).space));
    const host = hosts.find(
      (each) =>
        isUnderPassTest(branchOf(each), project) &&
        project.view({ compiler: language, side: "host" }, each).sees(each) !== false,
    );
    const twins = host && { host, device };
    return twins && SIDES.some((side) => this.isMissing(twins, side)) ? twins : undefined;
  }

  /** Whether the other pass may lack a function for `side`, though it has the one for its own. */
  private isMissing(twins: Twins, side: Side): boolean {
    const { project } = this;
    const view = this.view(twins, opposite(side), twins[side]);
    const isForSide = (each: FunctionDeclaration): boolean =>
      (project.spaces.of(each).space === "device") === (side === "device");
    const overloads = project.declarations
      .redeclarationsOf(twins.device)
      .same.filter((each) => each.body && isForSide(each));
    const isForClang = (each: FunctionDeclaration): boolean =>
      branchOf(each)?.condition?.text.includes("__clang__") === true;
    const present = view.assuming(branchOf(twins[opposite(side)]));
    return (
      view.sees(twins[side]) !== true && !overloads.some((each) => isForClang(each) || present.sees(each) === true)
    );
  }

  private fix(group: readonly [Twins, ...Twins[]]): void {
    const [first] = group;
    const missing = SIDES.filter((side) => this.isMissing(first, side));
    const widened = missing.filter((side) => this.canWiden(group, side));
    const stubbed = missing.filter((side) => !widened.includes(side));
    const names = [...new Set(group.map(({ device }) => device.name))].join(", ");
    const message = `Each pass sees one definition of ${names}, but clang checks host and device callers in both passes`;
    const blocked = group.find((twins) => stubbed.length > 0 && !this.canStub(twins, stubbed));
    if (blocked) {
      const help =
        "Let clang see a __host__ and a __device__ overload in both passes, or merge them into one __host__ __device__ function.";
      this.context.report(blocked.device.namePlace, message, { reason: "one-definition-per-pass", help });
      return;
    }
    const stub = deviceStubFor(this.language, first.device.file, this.project);
    const isBare = group.some(({ device }) => !this.project.spaces.of(device).isActive);
    const use =
      stub || isBare
        ? definedAway(stub ?? first.device.namePlace)
        : group.map((twins) => useAgainst(twins, this.project)).find(Boolean);
    if (use) {
      const { reason, because, help, at } = use;
      const related = at && [{ at, message: "because of this" }];
      const why = `${message}. Not changed, because ${because}`;
      const severity = "isRefused" in use && use.isRefused ? "error" : "note";
      this.context.report(first.device.namePlace, why, { severity, reason, help, related });
      return;
    }
    this.context.fix(first.device.namePlace, message, (edit) => {
      for (const conditional of new Set(widened.map((side) => branchOf(first[side])?.conditional)))
        if (conditional) this.widen(edit, conditional, first, widened);
      // The rungs of a ladder share one host definition, and so one stub beside it.
      for (const side of stubbed)
        for (const twins of group)
          if (side === "host" || this.deviceDefinitions(twins)?.[0] === twins.device) this.addStub(edit, twins, side);
    });
  }

  /** Whether the other pass can be shown the whole branch of one side. */
  private canWiden(group: readonly [Twins, ...Twins[]], side: Side): boolean {
    const { project } = this;
    const branch = branchOf(group[0][side]);
    const branches = branch?.conditional.branches ?? [];
    if (!branch || branches.length > 2 || branches[1]?.condition || isUnderPassTest(branch.parent, project))
      return false;
    const functions = itemsIn(branch.file.functions.items, branch);
    const other = branchOf(group[0][opposite(side)]);
    const isTwin = (each: FunctionDeclaration): boolean => group.some((twins) => twins[side] === each);
    const isSafe = (each: FunctionDeclaration): boolean => {
      if (!isTwin(each) || !this.isPlain(each) || group.some((twins) => this.deviceDefinitions(twins)?.length !== 1))
        return false;
      const code = new Specialisation(each, this.view(group[0], side, each).assuming(branch), project);
      return (
        code.kept.size === 0 &&
        !localTypeIn(each, project) &&
        !new BodyCheck(each, code, project, other ? [branch, other] : [branch]).otherPassHazard()
      );
    };
    return holdsOnly(branch, functions) && functions.every(isSafe);
  }

  /** One, or one for each architecture. `undefined` if some other declaration would clash with a pair of overloads. */
  private deviceDefinitions({ host, device }: Twins): FunctionDeclaration[] | undefined {
    const { declarations, spaces } = this.project;
    const others = declarations.redeclarationsOf(device).same.filter((each) => each !== host);
    const fits = (each: FunctionDeclaration): boolean => {
      const { space } = spaces.of(each);
      if (!this.isPlain(each) || space === "host-device") return false;
      return each === device || !each.isDefinition || (space === "device" && areAlternatives(each, device));
    };
    return others.every(fits) ? others.filter(({ isDefinition }) => isDefinition) : undefined;
  }

  private isPlain(definition: FunctionDeclaration): boolean {
    const { project } = this;
    const isSpecial =
      definition.isDestructor ||
      definition.isSpecialization ||
      hasWord(definition, ["constexpr", "virtual", "override"], project);
    return !isSpecial && !definition.outline.isCut && project.spaces.of(definition).isCertain;
  }

  private canStub(twins: Twins, stubbed: readonly Side[]): boolean {
    return (
      this.deviceDefinitions(twins) !== undefined &&
      SIDES.every(
        (side) =>
          this.isPlain(twins[side]) &&
          !hasDeducedType(twins[side]) &&
          !twins[side].isConstructor &&
          (!stubbed.includes(side) || this.knowsSignature(twins, side)) &&
          twins[side].outline.qualifier.length === 0,
      )
    );
  }

  /** Whether the names in one side's signature are declared where its stub goes: in the other pass, after its twin. */
  private knowsSignature(twins: Twins, side: Side): boolean {
    const { project } = this;
    const [missing, present] = [twins[side], twins[opposite(side)]];
    const { file, start, outline, parameters, templateParameters } = missing;
    const facts = new NameFacts(project, file);
    const there = this.view(twins, opposite(side), present).assuming(branchOf(present));
    const isThere = (place: Place): boolean =>
      (place.file !== present.file || place.start < present.start) &&
      (!isUnderPassTest(place.file.branchAt(place.start), project) || there.sees(place) !== false);
    const own = [missing.name, ...templateParameters, ...parameters.map(({ name }) => name?.text)];
    return file.tokensIn({ start, end: outline.signatureEnd }).every(({ kind, text }) => {
      if (kind !== "word" || isKeyword(text) || own.includes(text) || text.startsWith("__")) return true;
      const macros = project.includes.inSight(project.macros.definitionsOf(text), file);
      const declarations = [...facts.declarations(text), ...macros];
      return declarations.length === 0 || declarations.some(isThere);
    });
  }

  private widen(edit: EditBuilder, conditional: Conditional, twins: Twins, sides: readonly Side[]): void {
    const { file, branches, endif } = conditional;
    const test = branches[0]?.condition as Condition;
    const conditions = branches.map((branch) => {
      const own = branch.index === 0 ? test : negate(test);
      const side = sides.find((each) => branchOf(twins[each]) === branch);
      const rest = side && this.project.view({ compiler: this.language, side }, branch).simplify(own);
      return rest
        ? joinConditions(
            "||",
            own,
            clangGuard([this.language], rest !== true && mentionsPass(rest, this.project) ? true : rest),
          )
        : own;
    });
    const isBare =
      this.context.options.dropNvcc && !file.isHeader && sides.length === 2 && endif && branches.length === 2;
    if (
      isBare &&
      SIDES.every(
        (side) =>
          contains(conditional, twins[side]) &&
          this.project.view({ compiler: this.language, side }, conditional).takes(branchOf(twins[side]) as Branch),
      )
    ) {
      for (const directive of [...branches.map((branch) => branch.directive), endif]) edit.remove(directive);
      return;
    }
    branches.forEach(({ directive, index }) => {
      const line = `#if ${conditions[index]?.text}`;
      if (index > 0)
        edit.replace(file.place({ start: directive.start, end: directive.start }), "#endif\n").replace(directive, line);
      else if (conditions[index] !== test)
        edit.replace(file.place({ start: directive.start, end: directive.tokens.at(-1)?.end ?? directive.end }), line);
    });
  }

  /** An overload that is only there to be found: the pass that sees it never emits code for its side. */
  private addStub(edit: EditBuilder, twins: Twins, side: Side): void {
    const missing = twins[side];
    const present = twins[opposite(side)];
    const { file, outline, parameters } = missing;
    const view = this.project.view({ compiler: this.language, side: opposite(side) }, missing);
    const isThere = view.requirement(branchOf(missing));
    const inOtherPass = passTest([this.language], opposite(side));
    const guard = clangGuard(
      [this.language],
      typeof isThere === "boolean" ? inOtherPass : joinConditions("&&", inOtherPass, negate(isThere)),
    );
    const unnamed = parameters.flatMap(({ name }) =>
      name && !/decltype|noexcept/.test(file.codeIn({ start: missing.start, end: outline.signatureEnd }))
        ? [{ start: name.start, end: name.end, text: "" }]
        : [],
    );
    const signature = new Specialisation(
      file.place({ start: missing.start, end: outline.signatureEnd }),
      view,
      this.project,
    ).text(unnamed);
    edit.insertLinesAfter(
      present,
      `#if ${guard.text}\n${signature.replace(/[ \t]+([,)])/g, "$1")} ${returnsNothing(missing) ? "{}" : "{ __builtin_unreachable(); }"}\n#endif`,
    );
  }
}

export function fixTwins(file: SourceFile, context: ProjectContext): void {
  new TwinFixer(context).fixAll(file);
}
