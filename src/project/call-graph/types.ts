import type { FunctionDeclaration, Lambda, Place } from "../../syntax/model.ts";
import type { OtherDeclaration } from "../declarations.ts";
import type { Marking } from "../execution-space.ts";

/** A function with all its declarations, or a lambda. */
export interface Callable {
  /** Qualified. A lambda is "the lambda in f". */
  readonly name: string;
  /** The name in the definition if there is one, or the lambda's introducer. */
  readonly place: Place;
  /** The definition is among them, even if it is in a unit that shares no header with the others. */
  readonly declarations: readonly FunctionDeclaration[];
  readonly definition: FunctionDeclaration | undefined;
  readonly lambda: Lambda | undefined;
  /** The function or lambda that holds this lambda. */
  readonly parent: Callable | undefined;
  /** Of all declarations together. */
  readonly marking: Marking;
}

/**
 * Why the text does not prove a call. `condition`: it depends on the build's macros or on `if constexpr`.
 * `overload`: several functions fit. `receiver`: the object's type is unknown, so the callees only share the name.
 */
export type Doubt = "condition" | "overload" | "receiver";

/** Something that a body does. */
export interface Use {
  readonly kind: /** Operators, constructors and destructors included. */
    | "call"
    /** `<<<…>>>`, or a launch macro or function of the runtime. */
    | "launch"
    /** Hands callables to a library that runs them on the device: Thrust, CUB, SYCL, `par_unseq`. */
    | "offload"
    /** Defines a lambda, its one callee. */
    | "lambda"
    /** Names a variable of a namespace, a static member, or something that the project does not declare. */
    | "variable"
    /** Names a function of the project or of C's math without calling it. Only for SYCL, which has no such pointers. */
    | "address"
    /** Makes an object of a type that the project does not define, or stores a lambda where it cannot be followed. */
    | "object"
    /** `throw`, `try`, `asm`, `typeid`, `dynamic_cast`, or `static`, `thread_local` or `__shared__` on a variable. */
    | "keyword";
  /** As written, with its qualifier. */
  readonly name: string;
  /** In the body. For what a macro writes, the use of that macro. */
  readonly at: Place;
  /** Differs from `at` for what a macro writes: the place in its `#define`. */
  readonly spelledAt: Place;
  /** Empty if the project declares none. For a virtual call, the overriders too. */
  readonly callees: readonly Callable[];
  /** The overloads among which the text cannot choose, here or for other template arguments. */
  readonly candidates: readonly Callable[];
  readonly doubt: Doubt | undefined;
  /** `unknown`: a call of a member or a value whose type the text does not give. */
  readonly dispatch?: "virtual" | "pointer" | "unknown";
  readonly variable?: OtherDeclaration;
}

/** One link of a chain. `at` is the call, in the link before; in the first link, the root itself or its launch. */
export interface Step {
  readonly callable: Callable;
  readonly at: Place;
  /** A sentence for a finding's `related`. */
  readonly message: string;
}

/** A function or lambda that is device code. */
export interface DeviceCode {
  readonly callable: Callable;
  /** The worst doubt along the best chain. */
  readonly doubt: Doubt | undefined;
  /** From a kernel if one reaches it as surely as any other root, and ending in the callable itself. */
  readonly chain: readonly Step[];
  /** What the device pass may see of its body, over all the ways in which it is reached. */
  readonly uses: readonly Use[];
  /** Its attributes or a launch make it device code, whatever calls it. */
  readonly isRoot: boolean;
  /** It lies on a cycle of calls that are in no doubt. */
  readonly isRecursive: boolean;
}

export interface Capture {
  /** A variable's name, or `this`. */
  readonly name: string;
  readonly at: Place;
  readonly isByReference: boolean;
  readonly isPack: boolean;
}

/** A lambda that host code creates and that goes to the device. */
export interface Crossing {
  readonly callable: Callable;
  readonly lambda: Lambda;
  readonly chain: readonly Step[];
  readonly doubt: Doubt | undefined;
  /** Explicit ones, and those that a capture default makes. */
  readonly captures: readonly Capture[];
  /** Where host code calls it, asks for its result type, or hands it to code that cannot be followed. */
  readonly hostUse: Place | undefined;
}
