import type { Target } from "../project/passes.ts";
import type { Project } from "../project/project.ts";
import type { Collection } from "../syntax/collection.ts";
import type { Conditional, Place, SourceFile } from "../syntax/model.ts";
import type { Diagnostic } from "../toolchain/diagnostic.ts";
import type { Safety, Severity } from "./change-set.ts";
import type { EditBuilder } from "./edit-builder.ts";

export const SYCL_VERSIONS = ["1.2.1", "2020"] as const;

export interface TransformOptions {
  readonly target: Target;
  /** The output need not build with nvcc. */
  readonly dropNvcc: boolean;
  readonly hipstdpar: boolean;
  readonly syclVersion: string;
  /** With `-p`: clang checks every change, and `repair` gets its errors. */
  readonly isGuided?: boolean;
  /** With `-p`, the user's word that the build holds every use of the code. */
  readonly isWholeProgram?: boolean;
  /** With `-p`, for the path of each CUDA unit, whether its device code is relocatable. */
  readonly relocatable?: ReadonlyMap<string, boolean>;
  /**
   * With `-p`, the paths of the build's sources and of what they include unseen, as by `-include`, and whether nvcc
   * reads each as plain C or C++.
   */
  readonly buildInputs?: ReadonlyMap<string, boolean>;
  /** For a file that symbolic links under the paths lead to, the paths of those links. */
  readonly links?: ReadonlyMap<string, readonly string[]>;
}

/** Texts may quote the source as it is, one character per byte. */
export interface FindingDetails {
  /** `warning` unless given. */
  readonly severity?: Severity;
  /** `unsafe` for one change of a rule that is otherwise safe. */
  readonly safety?: Safety;
  /** clang builds the same program without the change, so `--minimal` leaves it out. */
  readonly isStyle?: boolean;
  /**
   * For a change that inserts one text. With `-p` it is kept only if clang refuses that line with this other text, as it
   * refuses `__host__` on a lambda that the device calls.
   */
  readonly probe?: string;
  /** Under `isWholeProgram`: the change is kept only if every unit that reads it compiles to the same code. */
  readonly isTrial?: boolean;
  /** The way out. */
  readonly help?: string;
  /** A short, stable name for the cause. */
  readonly reason?: string;
  readonly related?: readonly { readonly at: Place; readonly message: string }[];
}

export interface Reporter {
  readonly project: Project;
  readonly options: TransformOptions;
  /** Proposes a change, which is applied whole or not at all. One that the engine refuses becomes an open finding. */
  fix(at: Place, message: string, build: (edit: EditBuilder) => void, details?: FindingDetails): void;
  /** Reports something that needs a person. */
  report(at: Place, message: string, details?: FindingDetails): void;
  /** False for a file that is read only because another includes it. */
  canEdit(file: SourceFile): boolean;
}

/** What `run` gets: the queries of one file, and the means to fix and report. */
export interface FileContext
  extends Reporter,
    Pick<SourceFile, "path" | "text" | "tokens" | "functions" | "lambdas" | "directives" | "conditionals" | "find"> {
  readonly source: SourceFile;
}

/** What `runProject` and `repair` get. */
export interface ProjectContext extends Reporter {
  /** The files that may be edited. */
  readonly files: readonly SourceFile[];
  /** The CMake files under the paths. Only their `path` and `text` mean anything. */
  readonly buildFiles: readonly SourceFile[];
  /** With `-p`, the conditionals that clang decides otherwise than nvcc, for want of one of nvcc's macros. */
  readonly lostBranches: readonly Conditional[];
  /** The functions of those files. */
  readonly functions: Collection<SourceFile["functions"]["items"][number]>;
}

export interface Transform {
  /** As the user types it. */
  readonly name: string;
  /** One line. */
  readonly summary: string;
  /** What it does, why, and what it leaves, in Markdown. */
  readonly explanation?: string;
  /** A before and after. `options` are the command-line options that it needs, and `file` its name if it is no source. */
  readonly example?: {
    readonly before: string;
    readonly after?: string;
    readonly options?: readonly string[];
    readonly file?: string;
  };
  /** Of its changes. `report-only`: it makes none. */
  readonly safety?: Safety | "report-only";
  /** Its changes keep code from clang instead of repairing it. Units that compile only so are counted apart. */
  readonly hidesCode?: boolean;
  /** All targets unless given. */
  readonly targets?: readonly Target[];
  /** `run` sees only files that hold one of these strings, and `runProject` runs only if some file does. */
  readonly triggers?: readonly string[];
  /** The tokens alone prove its edits, so it may edit code that the grammar cannot read. */
  readonly lexical?: boolean;
  /** `repair` sees the errors only once no other transform has a change left for any of them. */
  readonly isLastResort?: boolean;
  /** Its changes leave every function's meaning as it was, so other transforms' `runProject` need not run again. */
  readonly keepsMeaning?: boolean;
  /**
   * nvcc and the host compiler generate the same code with its changes, for both sides or for the one named.
   * With `-p`, a change that alters it is taken back.
   */
  readonly keepsCode?: boolean | "host" | "device";
  /** Runs on each file, and again whenever the file has changed. */
  run?(file: FileContext): void;
  /** Runs on the whole project, and again whenever a file has changed. */
  runProject?(context: ProjectContext): void;
  /** With `-p`, runs on each of clang's errors until a transform fixes or reports it. */
  repair?(diagnostic: Diagnostic, context: ProjectContext): void;
}

export function defineTransform(transform: Transform): Transform {
  return transform;
}
