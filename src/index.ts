// The stable API, which docs/transforms.md describes.
export * from "./deprecated.ts";
export type { ChangeSet, FileEdit, FileResult, Finding, Location, Safety, Severity } from "./engine/change-set.ts";
export type { EditBuilder } from "./engine/edit-builder.ts";
export { migrate } from "./engine/migration.ts";
export type { MigrationSettings } from "./engine/settings.ts";
export {
  defineTransform,
  type FileContext,
  type FindingDetails,
  type ProjectContext,
  type Reporter,
  type Transform,
  type TransformOptions,
} from "./engine/transform.ts";
export type { Target } from "./project/passes.ts";
export { placeOf } from "./project/place-of.ts";
export type { Project } from "./project/project.ts";
export type { FunctionDeclaration, Place, SourceFile, SyntaxNode, Token } from "./syntax/model.ts";
export { textOf } from "./syntax/place.ts";
export type { Diagnostic, DiagnosticMessage, DiagnosticRange } from "./toolchain/diagnostic.ts";
export { asKind } from "./toolchain/diagnostic-kinds.ts";
