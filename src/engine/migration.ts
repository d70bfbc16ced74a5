import { setImmediate } from "node:timers/promises";
import { loadGrammar } from "../syntax/grammar.ts";
import type { Diagnostic } from "../toolchain/diagnostic.ts";
import type { AppliedChange } from "./applied-change.ts";
import { type ChangeSet, type Finding, SUPPRESSION } from "./change-set.ts";
import { discover, isBuildFile } from "./discover.ts";
import type { Document } from "./document.ts";
import { EditPlan, inTextOrder } from "./edit-plan.ts";
import { interruptibly } from "./interruptible.ts";
import { Permissions, UNSAFE } from "./permissions.ts";
import { readOutlines } from "./read-outlines.ts";
import { findingKey, leftOpen, Recorder } from "./recorder.ts";
import { Runaways, UNSETTLED } from "./runaways.ts";
import type { MigrationSettings } from "./settings.ts";
import { Suppressions } from "./suppression.ts";
import type { Transform, TransformOptions } from "./transform.ts";
import { umbrellaHeaders } from "./umbrella-headers.ts";
import { Visitor } from "./visitor.ts";
import { Workspace } from "./workspace.ts";

export interface Checkpoint {
  readonly documents: ReadonlyMap<string, Document>;
  readonly applied: readonly AppliedChange[];
}

/** Runs transforms over files in memory. Each sees what those before it wrote, and all repeat until nothing changes. */
export class Migration {
  readonly workspace: Workspace;
  readonly options: TransformOptions;
  readonly permissions: Permissions;
  applied: AppliedChange[] = [];
  readonly #transforms: readonly Transform[];
  readonly #visitor: Visitor;
  readonly #runaways: Runaways;
  readonly #settledAt = new Map<Transform, number>();
  readonly #reported: Finding[] = [];

  private constructor(
    private readonly settings: MigrationSettings,
    isGuided: boolean,
    links: TransformOptions["links"],
  ) {
    const {
      target = "cuda",
      dropNvcc = false,
      hipstdpar = false,
      syclVersion = "2020",
      isWholeProgram,
      relocatable,
      buildInputs,
    } = settings;
    const ruleNames = [...settings.transforms.map(({ name }) => name), ...(settings.otherRules ?? [])];
    this.options = {
      target,
      dropNvcc,
      hipstdpar,
      syclVersion,
      isGuided,
      isWholeProgram,
      relocatable,
      buildInputs,
      links,
    };
    this.permissions = new Permissions(settings);
    this.workspace = new Workspace(target, new Suppressions(new Set(ruleNames)), settings.includeFolders);
    this.#visitor = new Visitor(this.workspace, this.options, settings.onProgress);
    this.#runaways = new Runaways(this.workspace);
    this.#transforms = settings.transforms.filter(({ targets }) => targets?.includes(target) ?? true);
  }

  static async open(settings: MigrationSettings, isGuided = false): Promise<Migration> {
    const { files: named, others, leftOut, links, skipped } = discover(settings);
    const migration = new Migration(settings, isGuided, links);
    const adopted = (await settings.adopt?.([...others.keys()])) ?? [];
    const files = new Set([...named, ...adopted.filter((path) => !others.get(path)?.())]);
    await loadGrammar();
    for (const finding of skipped) migration.report(finding);
    migration.workspace.keepInReserve(leftOut);
    const { isReadOnly = () => false } = settings;
    migration.workspace.load(
      [...files].filter((path) => !isReadOnly(path)),
      "given",
      (done) => settings.onProgress?.("loading", done, files.size),
    );
    const umbrellas = umbrellaHeaders(others.keys()).filter((path) => !others.get(path)?.());
    migration.workspace.load([...[...files].filter(isReadOnly), ...umbrellas], "context");
    await migration.readOutlines();
    migration.reportUnknownRules();
    return migration;
  }

  /** Runs the transforms that need no compiler until none has a change left. */
  async converge(): Promise<void> {
    const start = this.checkpoint();
    while (!(await this.settle())) this.restore(start);
  }

  /** `false` if some rule does not settle. That is then known, but what it has written is still there. */
  private async settle(): Promise<boolean> {
    const caught = this.#runaways.count;
    for (let round = 1, before = -1; before < this.applied.length; round++) {
      before = this.applied.length;
      for (const transform of this.#transforms) await this.exhaust(transform, round);
      if (this.#runaways.count > caught) return false;
    }
    return true;
  }

  /** A change that waited for the next round would make the later rules study the project again. */
  private async exhaust(transform: Transform, firstRound: number): Promise<void> {
    for (let round = firstRound, before = -1; before < this.applied.length; round++) {
      before = this.applied.length;
      await this.apply(await interruptibly(() => this.visit(transform)), round);
      // A WeakRef holds the old project, with its call graph, until the event loop turns.
      if (before < this.applied.length) await setImmediate();
    }
  }

  /**
   * Offers each of clang's errors to the transforms and applies their changes. The errors' offsets must be those of the
   * current texts. Returns, for each error that a transform took up, the findings that it left open.
   */
  async repair(diagnostics: readonly Diagnostic[]): Promise<Map<Diagnostic, Finding[]>> {
    const before = this.applied.length;
    const open = await this.offer(
      diagnostics,
      this.#transforms.filter(({ isLastResort }) => !isLastResort),
    );
    if (this.applied.length > before) return open;
    const lastResorts = this.#transforms.filter(({ isLastResort }) => isLastResort);
    // What a last resort leaves open says less than the error itself, unless it only waits to be asked.
    for (const [diagnostic, findings] of await this.offer(diagnostics, lastResorts))
      if (!open.has(diagnostic) && findings.some(({ reason }) => reason === UNSAFE.reason))
        open.set(diagnostic, findings);
    return open;
  }

  private async offer(
    diagnostics: readonly Diagnostic[],
    transforms: readonly Transform[],
  ): Promise<Map<Diagnostic, Finding[]>> {
    const recorders = new Map<Diagnostic, Recorder>();
    await interruptibly(() => {
      for (const diagnostic of diagnostics)
        for (const transform of transforms) {
          if (!transform.repair || recorders.has(diagnostic)) continue;
          const recorder = this.#visitor.record(transform, diagnostic.at?.path ?? ".", true, (each) =>
            transform.repair?.(diagnostic, each.projectContext()),
          );
          if (!recorder.isEmpty) recorders.set(diagnostic, recorder);
        }
    });
    await this.apply([...recorders.values()], 1, [...recorders.keys()]);
    return new Map([...recorders].map(([diagnostic, { open }]) => [diagnostic, open]));
  }

  checkpoint(): Checkpoint {
    return { documents: new Map(this.workspace.documents), applied: [...this.applied] };
  }

  restore({ documents, applied }: Checkpoint): void {
    this.workspace.documents = documents;
    this.applied = [...applied];
    this.#visitor.forget();
    this.#settledAt.clear();
  }

  report(finding: Finding): void {
    this.#reported.push(finding);
  }

  get findings(): Finding[] {
    // A rule may find in the text what it also makes of clang's error, which then says more.
    const placeAndReason = ({ rule, file, line, column, reason }: Finding): string =>
      [rule, file, line, column, reason].join("\0");
    const blocking = new Set(this.#reported.filter(({ blocks }) => blocks).map(placeAndReason));
    // Rules that share a check word its finding alike.
    const said = new Set<string>();
    const open = this.#visitor.open.filter((finding) => {
      const words = findingKey({ ...finding, rule: "" });
      return !blocking.has(placeAndReason(finding)) && !said.has(words) && said.add(words);
    });
    const all = [...this.workspace.skipped, ...this.applied.map(({ finding }) => finding), ...open, ...this.#reported];
    const findings = new Map<string, Finding>();
    for (const finding of all) {
      const key = `${finding.fixed}${findingKey(finding)}`;
      // A change may take several rounds.
      const { changeId, touches } = findings.get(key) ?? {};
      findings.set(
        key,
        touches ? { ...finding, changeId, touches: [...touches, ...(finding.touches ?? [])] } : finding,
      );
    }
    return [...findings.values()].sort(
      (a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line || a.column - b.column,
    );
  }

  changeSet(): ChangeSet {
    const documents = [...this.workspace.documents.values()].filter(
      ({ original, source }) =>
        original.role !== "context" && !(isBuildFile(source.path) && source.text === original.text),
    );
    return { files: documents.map(({ result }) => result), findings: this.findings };
  }

  /** A file that is past a limit leaves the run here, before any rule can trip over it. */
  private async readOutlines(): Promise<void> {
    const failures = await readOutlines(this.workspace.project, (done, total) =>
      this.settings.onProgress?.("reading", done, total),
    );
    for (const [path, error] of failures) this.workspace.drop(path, error);
  }

  private reportUnknownRules(): void {
    const recorder = new Recorder({ name: SUPPRESSION }, this.workspace, this.options);
    for (const file of this.workspace.editable) recorder.reportUnknownRules(file);
    for (const finding of recorder.open) this.report(finding);
  }

  /** Whether no change since the transform last saw the whole project can concern it. */
  private isSettled(transform: Transform): boolean {
    const since = this.#settledAt.get(transform);
    const harmless = this.#transforms
      .filter((other) => other.keepsMeaning && other !== transform)
      .map(({ name }) => name);
    return since !== undefined && this.applied.slice(since).every(({ finding }) => harmless.includes(finding.rule));
  }

  private visit(transform: Transform): Recorder[] {
    const recorders = this.#visitor.visitFiles(transform);
    if (this.isSettled(transform)) return recorders;
    this.#settledAt.set(transform, this.applied.length);
    return [...recorders, ...this.#visitor.visitProject(transform)];
  }

  private async apply(
    recorders: readonly Recorder[],
    round: number,
    causes: readonly Diagnostic[] = [],
  ): Promise<void> {
    const plan = new EditPlan();
    const newFiles = new Map<string, string>();
    const batch = this.applied.length;
    for (const [index, { proposals, open }] of recorders.entries())
      for (const proposal of proposals) {
        const { key, finding, edits, probe, isTrial } = proposal;
        const clashes = [...proposal.newFiles].some(([path, text]) => (newFiles.get(path) ?? text) !== text);
        const fit = clashes ? "blocked" : plan.fit(edits);
        if (fit === "repeated") continue;
        // A blocked change stays open only until the rule looks again, which the change in its way ensures.
        const refusal =
          (this.#runaways.has(proposal) ? UNSETTLED : undefined) ??
          this.permissions.objectionTo(proposal) ??
          (fit === "blocked" ? UNSETTLED : await this.permissions.ask(proposal));
        if (refusal) {
          open.push(leftOpen(finding, refusal));
          continue;
        }
        this.#runaways.watch(proposal, round);
        plan.add(edits);
        for (const [path, text] of proposal.newFiles) newFiles.set(path, text);
        const made = [
          ...inTextOrder(edits).map(({ file, start, end, text }) => ({ path: file.path, start, end, text })),
          ...[...proposal.newFiles]
            .filter(([path]) => !this.workspace.documents.has(path))
            .map(([path, text]) => ({ path, start: 0, end: 0, text })),
        ];
        const paths = [...new Set(made.map(({ path }) => path))];
        this.applied.push({ key, finding, paths, edits: made, batch, probe, isTrial, cause: causes[index] });
      }
    this.workspace.apply(plan);
    for (const [path, text] of newFiles) if (!this.workspace.documents.has(path)) this.workspace.create(path, text);
  }
}

/** Runs the transforms over the paths and returns what they found and would change. Nothing is written. */
export async function migrate(settings: MigrationSettings): Promise<ChangeSet> {
  const migration = await Migration.open(settings);
  await migration.converge();
  return migration.changeSet();
}
