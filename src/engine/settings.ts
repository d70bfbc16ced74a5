import type { FileResult, Finding } from "./change-set.ts";
import type { DiscoverySettings } from "./discover.ts";
import type { Transform, TransformOptions } from "./transform.ts";
import type { OnProgress } from "./visitor.ts";

export interface MigrationSettings extends Partial<Omit<TransformOptions, "isGuided">>, DiscoverySettings {
  /** In the order in which they run. */
  readonly transforms: readonly Transform[];
  /** The names of rules that do not run, but that `// clangify` comments may name. */
  readonly otherRules?: readonly string[];
  /** Whether to make the changes that are marked unsafe: all of them, or those of the named rules. */
  readonly unsafeFixes?: boolean | readonly string[];
  /** Make only the changes that clang needs in order to build the same program. */
  readonly minimal?: boolean;
  /** Make only the changes with these ids. */
  readonly accepted?: ReadonlySet<string>;
  /** Of the others, those that a reviewer has turned down. */
  readonly rejected?: ReadonlySet<string>;
  /** Asked before each change is made. `preview` gives the files with this change alone. */
  readonly approve?: (finding: Finding, preview: () => FileResult[]) => Promise<boolean>;
  readonly onProgress?: OnProgress;
  /** Files under the paths that are read but never edited. */
  readonly isReadOnly?: (path: string) => boolean;
  /** The build's include folders, by the folder of the sources that have them. */
  readonly includeFolders?: ReadonlyMap<string, readonly string[]>;
  /** Picks, from the files under the paths that are not named like sources, those that are sources. */
  readonly adopt?: (paths: readonly string[]) => Promise<readonly string[]>;
}
