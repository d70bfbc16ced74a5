import { Collection } from "../syntax/collection.ts";
import type { Place, SourceFile } from "../syntax/model.ts";
import { displayText } from "../text/layout.ts";
import { displayPath } from "../text/paths.ts";
import { overlaps } from "../text/span.ts";
import { changeIdOf } from "./change-id.ts";
import type { FileEdit, Finding } from "./change-set.ts";
import { isBuildFile } from "./discover.ts";
import { type Edit, EditBuilder } from "./edit-builder.ts";
import { inTextOrder } from "./edit-plan.ts";
import { guessedInclude, OTHER_BACK_END, type Refusal, refusalOf, UNPARSED_HELP } from "./refusals.ts";
import { aboveIgnoreComments } from "./suppression.ts";
import type {
  FileContext,
  FindingDetails,
  ProjectContext,
  Reporter,
  Transform,
  TransformOptions,
} from "./transform.ts";
import type { Workspace } from "./workspace.ts";

/** A change that a rule asks for and the engine has no objection to. */
export interface Proposal {
  /** The same whenever this rule proposes this change at this place of the original. */
  readonly key: string;
  readonly finding: Finding;
  readonly edits: readonly Edit[];
  readonly newFiles: ReadonlyMap<string, string>;
  readonly probe?: string;
  readonly isTrial?: boolean;
}

export const findingKey = ({ rule, file, line, column, message }: Finding): string =>
  [rule, file, line, column, message].join("\0");

/** A message mixes a source's bytes with the rule's own words, which may be any Unicode. */
const readable = (text: string): string =>
  text.replace(/[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g, displayText);

export function leftOpen(
  { edits: _, touches: __, ...finding }: Finding,
  { reason, because, help, severity }: Refusal,
): Finding {
  return {
    ...finding,
    severity: severity ?? finding.severity,
    message: `${finding.message.replace(/\.$/, "")}. Not changed, because ${because}`,
    fixed: false,
    reason,
    help,
  };
}

/** Takes down what one call of one transform fixes and reports. */
export class Recorder {
  readonly proposals: Proposal[] = [];
  readonly open: Finding[] = [];
  readonly #reporter: Reporter;
  #wasSilenced = false;

  constructor(
    private readonly transform: Pick<Transform, "name" | "lexical" | "triggers" | "safety" | "hidesCode">,
    private readonly workspace: Workspace,
    options: TransformOptions,
    private readonly guided = false,
  ) {
    this.#reporter = {
      project: workspace.project,
      options,
      canEdit: (file) => workspace.canEdit(file),
      fix: (at, message, build, details) => this.fix(at, message, build, details),
      report: (at, message, details) => {
        const marks = transform.hidesCode && { hidesCode: true as const };
        if (this.isSuppressed(at)) return;
        const finding = { ...this.finding(at, message, details), ...marks };
        const elsewhere = guided ? [] : (details?.related ?? []).filter((step) => step.at.file !== at.file);
        const isMoot =
          elsewhere.length > 0 &&
          elsewhere.every((step) => workspace.project.includes.isOfOtherBackEnd(at.file, step.at.file));
        this.open.push(isMoot ? leftOpen(finding, OTHER_BACK_END) : finding);
      },
    };
  }

  /** A rule that a comment silenced has still taken up its error, which no other rule should then repair. */
  get isEmpty(): boolean {
    return this.proposals.length + this.open.length === 0 && !this.#wasSilenced;
  }

  fileContext(source: SourceFile): FileContext {
    return {
      ...this.#reporter,
      source,
      path: source.path,
      text: source.text,
      find: (types, filter) => source.find(types, filter),
      get tokens() {
        return source.tokens;
      },
      get functions() {
        return source.functions;
      },
      get lambdas() {
        return source.lambdas;
      },
      get directives() {
        return source.directives;
      },
      get conditionals() {
        return source.conditionals;
      },
    };
  }

  projectContext(): ProjectContext {
    const { workspace } = this;
    return {
      ...this.#reporter,
      get files() {
        return [...workspace.editable];
      },
      get lostBranches() {
        return workspace.lostBranches;
      },
      get buildFiles() {
        return workspace.buildFiles;
      },
      get functions() {
        return new Collection(workspace.editable.flatMap(({ functions }) => functions.items));
      },
    };
  }

  /** Reports what could not be parsed and holds one of the words that the rule looks for. */
  reportUnparsed(file: SourceFile): void {
    const { triggers = [], lexical, name } = this.transform;
    if (lexical || this.open.some(({ reason }) => reason === "unparsed")) return;
    for (const region of file.unparsed) {
      const token = file
        .tokensIn(region)
        .find(({ kind, text }) => kind !== "string" && triggers.some((word) => text.includes(word)));
      if (
        token &&
        !this.isSuppressed(token) &&
        !this.proposals.some(({ edits }) => edits.some((edit) => edit.file === file && overlaps(edit, region)))
      )
        this.open.push(
          this.finding(token, `This code could not be parsed, so ${name} did not check it`, {
            reason: "unparsed",
            help: UNPARSED_HELP,
          }),
        );
    }
  }

  reportUnknownRules(file: SourceFile): void {
    for (const { words, at } of this.workspace.suppressions.misspelt(file))
      this.open.push(
        this.finding(at, `"${words}" has no effect here`, {
          severity: "note",
          reason: "unknown-comment",
          help: 'Start the comment with "clangify off", "clangify on" or "clangify ignore".',
        }),
      );
    for (const { name, at } of this.workspace.suppressions.unknownNames(file))
      this.open.push(
        this.finding(at, `This comment names ${name}, but no rule has that name`, {
          severity: "note",
          reason: "unknown-rule",
          help: "clangify list prints the rules' names. Put -- before a remark.",
        }),
      );
  }

  private isSuppressed({ file, start }: Place): boolean {
    if (isBuildFile(file.path)) return false;
    return this.workspace.suppressions.touch(this.transform.name, { file, start, end: start });
  }

  /** A change is whole or absent, so a comment over any of its edits stops all of it. */
  private suppressionOf(edits: readonly Edit[]): Refusal | undefined {
    const isProtected = (each: Edit): boolean =>
      // A copy would not have the comment above it.
      each.isClaim
        ? aboveIgnoreComments(each.file, each.start) < each.start
        : this.workspace.suppressions.touch(this.transform.name, each) || this.isSuppressed(each.anchor);
    const edit = edits.find((each) => !isBuildFile(each.file.path) && isProtected(each));
    if (!edit) return undefined;
    const { file, line } = this.workspace.locate(edit);
    return {
      reason: "suppressed",
      severity: "note",
      because: `it would edit code at ${file}:${line} that a clangify comment protects`,
      help: `Remove that comment, or put "// clangify ignore ${this.transform.name}" here too.`,
    };
  }

  private finding(
    at: Place,
    message: string,
    { severity = "warning", help, reason, related }: FindingDetails = {},
  ): Finding {
    if (typeof message !== "string") throw new TypeError("a finding needs a place, then a message");
    const document = this.workspace.documentOf(at.file);
    const start = this.workspace.locate(at);
    const end = document.original.locate(document.originOf({ start: at.start, end: at.end ?? at.start }).end);
    return {
      rule: this.transform.name,
      ...start,
      endLine: end.line,
      endColumn: end.column,
      // Untyped transforms may say anything.
      severity: severity === "error" || severity === "note" ? severity : "warning",
      message: readable(message),
      fixed: false,
      help: help && readable(help),
      reason,
      related: related?.map((step) => ({ ...this.workspace.locate(step.at), message: readable(step.message) })),
    };
  }

  private fix(at: Place, message: string, build: (edit: EditBuilder) => void, details?: FindingDetails): void {
    if (this.isSuppressed(at)) {
      this.#wasSilenced = true;
      return;
    }
    const builder = new EditBuilder();
    build(builder);
    const edits = inTextOrder(builder.edits);
    if (
      edits.some((edit, index) =>
        edits.slice(index + 1, index + 9).some((other) => other.file === edit.file && overlaps(edit, other)),
      )
    )
      throw new Error("the edits of one change overlap");
    const finding = { ...this.finding(at, message, details), ...this.marksOf(details) };
    const reasons = this.guided ? [] : (details?.related ?? []).map((step) => step.at);
    const refusal =
      refusalOf(builder, this.workspace, { lexical: this.transform.lexical ?? false, guided: this.guided }) ??
      guessedInclude(edits, reasons, this.workspace.project);
    const suppression = this.suppressionOf(builder.edits);
    if (suppression) this.open.push(leftOpen(finding, suppression));
    else if (refusal) this.open.push(leftOpen(finding, refusal));
    else if (
      builder.newFiles.size === 0 &&
      edits.every(({ file, start, end, text }) => file.text.slice(start, end) === text)
    )
      this.open.push(finding);
    else {
      const creations = this.creations(builder.newFiles);
      const fixed = {
        ...finding,
        fixed: true,
        help: undefined,
        changeId: changeIdOf(finding, [at, ...builder.edits], this.workspace),
        touches: [
          ...edits.map((edit) => ({
            file: displayPath(edit.file.path),
            ...this.workspace.documentOf(edit.file).originOf(edit),
          })),
          ...creations.map(({ text: _, ...place }) => place),
        ],
        edits: this.inOriginal(edits)?.concat(creations),
      };
      this.proposals.push({
        key: findingKey(finding),
        finding: fixed,
        edits: builder.edits,
        newFiles: builder.newFiles,
        probe: details?.probe,
        isTrial: details?.isTrial,
      });
    }
  }

  private marksOf({ safety, isStyle }: FindingDetails = {}): Pick<Finding, "safety" | "hidesCode" | "isStyle"> {
    const own = safety ?? this.transform.safety;
    return {
      ...((own === "safe" || own === "unsafe") && { safety: own }),
      ...(this.transform.hidesCode && { hidesCode: true }),
      ...(isStyle && { isStyle }),
    };
  }

  /** A new file is an insertion into an empty one. */
  private creations(newFiles: ReadonlyMap<string, string>): FileEdit[] {
    return [...newFiles]
      .filter(([path]) => (this.workspace.documents.get(path)?.original.role ?? "new") === "new")
      .map(([path, text]) => ({ file: displayPath(path), start: 0, end: 0, text }));
  }

  private inOriginal(edits: readonly Edit[]): FileEdit[] | undefined {
    const mapped = edits.flatMap((edit) => {
      const span = this.workspace.documentOf(edit.file).originalSpan(edit);
      return span ? [{ file: displayPath(edit.file.path), ...span, text: edit.text }] : [];
    });
    return mapped.length === edits.length ? mapped : undefined;
  }
}
