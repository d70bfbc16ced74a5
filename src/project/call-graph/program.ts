import type { SourceFile } from "../../syntax/model.ts";
import type { DeclarationIndex } from "../declarations.ts";
import type { ExecutionSpaces } from "../execution-space.ts";
import type { Include } from "../includes.ts";
import type { TargetFacts } from "../target-facts.ts";

/** All that the call graph reads of a project. */
export interface Program extends TargetFacts {
  readonly files: readonly SourceFile[];
  readonly spaces: ExecutionSpaces;
  readonly declarations: DeclarationIndex;
  file(path: string): SourceFile | undefined;
  resolve(include: Include): SourceFile[];
}
