// Names that `clangify` has exported, and so must go on exporting.
export {
  /** @deprecated Import it from `clangify/unstable`. */
  afterTrailingComments,
  /** @deprecated Import it from `clangify/unstable`. */
  areAlternatives,
  /** @deprecated Import it from `clangify/unstable`. */
  type Branch,
  /** @deprecated Import it from `clangify/unstable`. */
  BUILTIN_TYPES,
  /** @deprecated Import it from `clangify/unstable`. */
  between,
  /** @deprecated Import it from `clangify/unstable`. */
  type Callable,
  /** @deprecated Import it from `clangify/unstable`. */
  type CallGraph,
  /** @deprecated Import it from `clangify/unstable`. */
  type Capture,
  /** @deprecated Import it from `clangify/unstable`. */
  type Chevrons,
  /** @deprecated Import it from `clangify/unstable`. */
  type ClassDeclaration,
  /** @deprecated Import it from `clangify/unstable`. */
  Collection,
  /** @deprecated Import it from `clangify/unstable`. */
  type Condition,
  /** @deprecated Import it from `clangify/unstable`. */
  type Conditional,
  /** @deprecated Import it from `clangify/unstable`. */
  type Crossing,
  /** @deprecated Import it from `clangify/unstable`. */
  chevronsAt,
  /** @deprecated Import it from `clangify/unstable`. */
  closingAngle,
  /** @deprecated Import it from `clangify/unstable`. */
  closingBracket,
  /** @deprecated Import it from `clangify/unstable`. */
  contains,
  /** @deprecated Import it from `clangify/unstable`. */
  type DeviceCode,
  /** @deprecated Import it from `clangify/unstable`. */
  type Directive,
  /** @deprecated Import it from `clangify/unstable`. */
  type Doubt,
  /** @deprecated Import it from `clangify/unstable`. */
  enclosingBranches,
  /** @deprecated Import it from `clangify/unstable`. */
  endsLine,
  /** @deprecated Import it from `clangify/unstable`. */
  type FixIt,
  /** @deprecated Import it from `clangify/unstable`. */
  type Include,
  /** @deprecated Import it from `clangify/unstable`. */
  includesOf,
  /** @deprecated Import it from `clangify/unstable`. */
  indentationAt,
  /** @deprecated Import it from `clangify/unstable`. */
  isKeyword,
  /** @deprecated Import it from `clangify/unstable`. */
  itemsIn,
  /** @deprecated Import it from `clangify/unstable`. */
  joinConditions,
  /** @deprecated Import it from `clangify/unstable`. */
  type Lambda,
  /** @deprecated Import it from `clangify/unstable`. */
  type Lexeme,
  /** @deprecated Import it from `clangify/unstable`. */
  lexFragment,
  /** @deprecated Import it from `clangify/unstable`. */
  lineEnd,
  /** @deprecated Import it from `clangify/unstable`. */
  lineStart,
  /** @deprecated Import it from `clangify/unstable`. */
  looksLikeMacro,
  /** @deprecated Import it from `clangify/unstable`. */
  type MacroDefinition,
  /** @deprecated Import it from `clangify/unstable`. */
  type Marking,
  /** @deprecated Import it from `clangify/unstable`. */
  mapTests,
  /** @deprecated Import it from `clangify/unstable`. */
  mergeSpaces,
  /** @deprecated Import it from `clangify/unstable`. */
  type NodeFilter,
  /** @deprecated Import it from `clangify/unstable`. */
  namesIn,
  /** @deprecated Import it from `clangify/unstable`. */
  negate,
  /** @deprecated Import it from `clangify/unstable`. */
  nextLineStart,
  /** @deprecated Import it from `clangify/unstable`. */
  type OtherDeclaration,
  /** @deprecated Import it from `clangify/unstable`. */
  openingBracket,
  /** @deprecated Import it from `clangify/unstable`. */
  overlaps,
  /** @deprecated Import it from `clangify/unstable`. */
  PASS_MACROS,
  /** @deprecated Import it from `clangify/unstable`. */
  type Parameter,
  /** @deprecated Import it from `clangify/unstable`. */
  type Pass,
  /** @deprecated Import it from `clangify/unstable`. */
  type PassView,
  /** @deprecated Import it from `clangify/unstable`. */
  parseCondition,
  /** @deprecated Import it from `clangify/unstable`. */
  parseSources,
  /** @deprecated Import it from `clangify/unstable`. */
  type Redeclarations,
  /** @deprecated Import it from `clangify/unstable`. */
  readParameters,
  /** @deprecated Import it from `clangify/unstable`. */
  readSource,
  /** @deprecated Import it from `clangify/unstable`. */
  type Scope,
  /** @deprecated Import it from `clangify/unstable`. */
  type Side,
  /** @deprecated Import it from `clangify/unstable`. */
  SPACE_ATTRIBUTES,
  /** @deprecated Import it from `clangify/unstable`. */
  type Space,
  /** @deprecated Import it from `clangify/unstable`. */
  type Span,
  /** @deprecated Import it from `clangify/unstable`. */
  type Step,
  /** @deprecated Import it from `clangify/unstable`. */
  sideOfBuiltin,
  /** @deprecated Import it from `clangify/unstable`. */
  skipGroup,
  /** @deprecated Import it from `clangify/unstable`. */
  spell,
  /** @deprecated Import it from `clangify/unstable`. */
  splitAtCommas,
  /** @deprecated Import it from `clangify/unstable`. */
  startsLine,
  /** @deprecated Import it from `clangify/unstable`. */
  type Truth,
  /** @deprecated Import it from `clangify/unstable`. */
  type Use,
  /** @deprecated Import it from `clangify/unstable`. */
  UserError,
  /** @deprecated Import it from `clangify/unstable`. */
  withOwnSpace,
  /** @deprecated Import it from `clangify/unstable`. */
  withoutAttributes,
  /** @deprecated Import it from `clangify/unstable`. */
  wordSet,
} from "./unstable.ts";
