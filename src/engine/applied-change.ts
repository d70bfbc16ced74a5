import type { Span } from "../text/span.ts";
import type { Diagnostic } from "../toolchain/diagnostic.ts";
import type { Finding } from "./change-set.ts";

/** An edit of the text as it was before the change's batch. A new file is an insertion into an empty one. */
export interface AppliedEdit extends Span {
  readonly path: string;
  readonly text: string;
}

export interface AppliedChange {
  readonly key: string;
  readonly finding: Finding;
  /** The absolute paths of the files that it edits or creates. */
  readonly paths: readonly string[];
  readonly edits: readonly AppliedEdit[];
  /** The same for changes that were applied together, and greater for later ones. */
  readonly batch: number;
  /** What clang must refuse in place of the text that the change wrote, or the change is needless. */
  readonly probe?: string;
  readonly isTrial?: boolean;
  /** The error that a repair answers. */
  readonly cause?: Diagnostic;
}
