// What the call graph keeps of a body: its expressions and variables, in order, without control flow.
import type { Lambda, Place, Token } from "../../syntax/model.ts";
import type { Capture } from "./types.ts";

/** A token after macro expansion. */
export interface Word extends Token {
  /** The macro use in the body that wrote it. */
  readonly use?: Place;
  /** Another configuration or instantiation may leave it out. */
  readonly isConditional?: boolean;
  readonly isHostOnly?: boolean;
}

export interface Segment {
  readonly name: string;
  readonly args?: readonly Type[];
}

export interface Name {
  readonly kind: "name";
  readonly at: Word;
  readonly path: readonly Segment[];
  readonly isGlobal: boolean;
  /** The local that its first segment names. */
  readonly local: Local | undefined;
}

export interface Type {
  /** `undefined` for `auto` and for what could not be read. */
  readonly base: Expression | undefined;
  readonly pointers: number;
  readonly isReference?: boolean;
  readonly isConst?: boolean;
  readonly isPack?: boolean;
}

/** A variable, a parameter or an alias. */
export interface Local {
  readonly name: string;
  readonly at: Word;
  readonly type: Type;
  readonly role: "variable" | "constant" | "alias" | "using";
  /** How many lambdas lie around it. */
  readonly depth: number;
}

export interface Call {
  readonly kind: "call";
  readonly at: Word;
  readonly callee: Expression;
  readonly args: readonly Expression[];
  readonly isLaunch: boolean;
}

export interface Operation {
  readonly kind: "operator";
  readonly at: Word;
  readonly operator: string;
  readonly operands: readonly Expression[];
}

export interface Member {
  readonly kind: "member";
  readonly at: Word;
  readonly object: Expression;
  readonly segment: Segment;
  readonly isArrow: boolean;
}

export interface Declaration {
  readonly kind: "declare";
  readonly local: Local;
  readonly args: readonly Expression[];
  /** `copy`: `= x`. `element`: the variable of a range-based `for`. `storage`: no constructor runs here. */
  readonly form: "direct" | "copy" | "element" | "storage";
  /** The `static` of a `const` variable, whose value may be worked out only when the program runs. */
  readonly storage?: Word | undefined;
}

export type Expression =
  | Name
  | Call
  | Operation
  | Member
  | Declaration
  | { readonly kind: "builtin"; readonly name: string }
  | { readonly kind: "this" }
  | { readonly kind: "keyword"; readonly at: Word }
  | { readonly kind: "lambda"; readonly code: LambdaCode }
  | { readonly kind: "list"; readonly items: readonly Expression[] }
  | { readonly kind: "cast" | "new"; readonly at: Word; readonly type: Type; readonly args: readonly Expression[] }
  | { readonly kind: "initialize"; readonly name: Name; readonly args: readonly Expression[] }
  | { readonly kind: "unevaluated" | "spread"; readonly operand: Expression }
  | { readonly kind: "return" | "delete"; readonly at: Word; readonly operand: Expression };

export interface Code {
  readonly parameters: readonly Local[];
  readonly statements: Expression[];
  /** The namespaces of its using-directives. */
  readonly namespaces: string[];
}

export interface LambdaCode extends Code {
  readonly at: Word;
  readonly lambda: Lambda;
  readonly captures: Map<string, Capture>;
  /** The locals from outside that it uses. */
  readonly outerLocals: Set<Local>;
  /** The names in it that are no locals, and so may be members. */
  readonly freeNames: Name[];
}

export const NOTHING: Expression = { kind: "list", items: [] };
export const UNKNOWN_TYPE: Type = { base: undefined, pointers: 0 };

export const spellName = ({ path }: Name): string =>
  path.length === 1 ? (path[0] as Segment).name : path.map(({ name }) => name).join("::");
