import { memo } from "../memo.ts";
import type { Project } from "../project/project.ts";
import type { SourceFile } from "../syntax/model.ts";
import type { Finding } from "./change-set.ts";
import { skippedFile } from "./read-source.ts";
import { Recorder } from "./recorder.ts";
import type { Transform, TransformOptions } from "./transform.ts";
import { isTriggered } from "./triggers.ts";
import type { Workspace } from "./workspace.ts";

export type OnProgress = (step: string, done: number, total: number) => void;

/** The latest call of one transform on one file, or on the project. */
interface Visit {
  /** Weak, since an old version of the project holds its whole call graph. */
  readonly subject: WeakRef<SourceFile | Project>;
  readonly project: WeakRef<Project>;
  readonly macroVersion: number;
  readonly open: Finding[];
}

const WHOLE_PROJECT = "";

/** Calls the hooks of transforms, but not again on what they have seen as it is. */
export class Visitor {
  readonly #visits = new Map<Transform, Map<string, Visit>>();

  constructor(
    private readonly workspace: Workspace,
    private readonly options: TransformOptions,
    private readonly onProgress: OnProgress = () => {},
  ) {}

  /** What the latest calls left open. */
  get open(): Finding[] {
    return [...this.#visits.values()].flatMap((visits) => [...visits.values()].flatMap((visit) => visit.open));
  }

  forget(): void {
    this.#visits.clear();
  }

  /** A transform that throws loses what it had recorded, and the run goes on. */
  record(transform: Transform, path: string, guided: boolean, call: (recorder: Recorder) => void): Recorder {
    const recorder = new Recorder(transform, this.workspace, this.options, guided);
    try {
      call(recorder);
    } catch (error) {
      recorder.proposals.length = 0;
      recorder.open.splice(0, recorder.open.length, skippedFile(path, error, transform.name));
    }
    return recorder;
  }

  /** Calls `run`, and returns the recorders that have proposals. */
  visitFiles(transform: Transform): Recorder[] {
    const files = transform.run ? this.workspace.editable : [];
    return files.flatMap((file, index) => {
      this.onProgress(transform.name, index, files.length);
      if (!isTriggered(transform, file)) return this.skip(transform, file.path);
      return this.visit(transform, file.path, file, (recorder) => {
        transform.run?.(recorder.fileContext(file));
        recorder.reportUnparsed(file);
        file.forgetTree();
      });
    });
  }

  /** Calls `runProject`, and returns its recorder if that has proposals. */
  visitProject(transform: Transform): Recorder[] {
    const { project } = this.workspace;
    const isWanted =
      project.files.some((file) => isTriggered(transform, file)) ||
      (!transform.triggers && this.workspace.buildFiles.length > 0);
    if (!transform.runProject || !isWanted) return this.skip(transform, WHOLE_PROJECT);
    this.onProgress(transform.name, 0, 1);
    return this.visit(transform, WHOLE_PROJECT, project, (recorder) =>
      transform.runProject?.(recorder.projectContext()),
    );
  }

  private skip(transform: Transform, key: string): Recorder[] {
    this.visitsOf(transform).delete(key);
    return [];
  }

  private visit(
    transform: Transform,
    key: string,
    subject: SourceFile | Project,
    call: (recorder: Recorder) => void,
  ): Recorder[] {
    const { project, macroVersion } = this.workspace;
    const visits = this.visitsOf(transform);
    const last = visits.get(key);
    // What a rule left open may depend on other files.
    if (
      last?.subject.deref() === subject &&
      !this.workspace.macrosChangedFor(key, last.macroVersion) &&
      (last.open.length === 0 || last.project.deref() === project)
    )
      return [];
    const recorder = this.record(transform, key || ".", false, call);
    visits.set(key, {
      subject: new WeakRef(subject),
      project: new WeakRef(project),
      macroVersion,
      open: recorder.open,
    });
    return recorder.proposals.length > 0 ? [recorder] : [];
  }

  private visitsOf(transform: Transform): Map<string, Visit> {
    return memo(this.#visits, transform, () => new Map());
  }
}
