// `clangify/unstable`: all that the built-in rules and the header generator use. Any release may change it.
export type { ChangeSet, FileEdit, FileResult, Finding, Location, Safety, Severity } from "./engine/change-set.ts";
export type { EditBuilder } from "./engine/edit-builder.ts";
export { migrate } from "./engine/migration.ts";
export { readSource } from "./engine/read-source.ts";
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
export { memo } from "./memo.ts";
export { readAsset } from "./package.ts";
export { isVectorName, isVectorType, sideOfBuiltin } from "./project/builtin-sides.ts";
export type { CallGraph } from "./project/call-graph/call-graph.ts";
export type { Callable, Capture, Crossing, DeviceCode, Doubt, Step, Use } from "./project/call-graph/types.ts";
export type { ClassDeclaration, OtherDeclaration } from "./project/declarations.ts";
export { type Marking, mergeSpaces, SPACE_ATTRIBUTES, type Space } from "./project/execution-space.ts";
export { type Include, includesOf, nearestTo } from "./project/includes.ts";
export type { MacroDefinition } from "./project/macro-definition.ts";
export { namesOfClass } from "./project/name-index.ts";
export { parseSources } from "./project/parse-sources.ts";
export type { PassView } from "./project/pass-view.ts";
export { PASS_MACROS, type Pass, type Side, type Target, VERSION_MACROS } from "./project/passes.ts";
export { placeOf } from "./project/place-of.ts";
export type { Project } from "./project/project.ts";
export type { Redeclarations } from "./project/redeclarations.ts";
export { classesAround } from "./syntax/classes-around.ts";
export { Collection } from "./syntax/collection.ts";
export { join as joinConditions, mapTests, namesIn, negate, parseCondition } from "./syntax/condition.ts";
export { areAlternatives, enclosingBranches, isReadWith } from "./syntax/directives.ts";
export type { Truth } from "./syntax/evaluate.ts";
export { type Chevrons, chevronsAt } from "./syntax/launches.ts";
export { mentionsIn } from "./syntax/mentions.ts";
export type {
  Branch,
  Condition,
  Conditional,
  Directive,
  FunctionDeclaration,
  Lambda,
  NodeFilter,
  Parameter,
  Place,
  SourceFile,
  SyntaxNode,
  Token,
} from "./syntax/model.ts";
export type { Scope } from "./syntax/outline-types.ts";
export { readParameters, withoutAttributes } from "./syntax/parameters.ts";
export { codeOf, textOf } from "./syntax/place.ts";
export {
  between,
  closingAngle,
  closingBracket,
  openingAngle,
  openingBracket,
  skipGroup,
  spell,
  splitAtCommas,
} from "./syntax/tokens.ts";
export { BUILTIN_TYPES, isKeyword, looksLikeMacro, wordSet } from "./text/keywords.ts";
export {
  afterTrailingComments,
  endsLine,
  indentationAt,
  lineEnd,
  lineStart,
  nextLineStart,
  startsLine,
  withOwnSpace,
} from "./text/layout.ts";
export { type Lexeme, lexFragment } from "./text/lexer.ts";
export { contains, itemsIn, lastStartingBy, overlaps, type Span } from "./text/span.ts";
export { anyWordOf } from "./text/word-pattern.ts";
export type { Diagnostic, DiagnosticMessage, DiagnosticRange, FixIt } from "./toolchain/diagnostic.ts";
export { asKind, isKind, type KindName } from "./toolchain/diagnostic-kinds.ts";
export { clangFlagsFor } from "./toolchain/flag-by-flag.ts";
export { GNU_KEYWORDS } from "./toolchain/gnu-keywords.ts";
export { NEVER_ERRORS } from "./toolchain/never-errors.ts";
export { PRECISE_LIBRARY, PRECISE_SQRT } from "./toolchain/precise-math.ts";
export { handlesOverflow, TOLERANCE, WRAPPING } from "./toolchain/tolerance.ts";
export { ALIGNED_ALLOCATOR, BODILESS_SYMBOL, VIRTUAL_PLACEHOLDER } from "./toolchain/undefined-symbols.ts";
export { WIDE_CONVERSIONS } from "./toolchain/wide-conversions.ts";
export { UserError } from "./user-error.ts";
