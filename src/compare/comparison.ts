// What `compare` finds. This is its JSON, and all that printers need.

/** In falling order of weight. The first two make the exit code 1. */
export const IMPACTS = ["results", "launch", "speed", "none"] as const;
export type Impact = (typeof IMPACTS)[number];

export const IMPACT_WORDS = {
  results: "can change results",
  launch: "can stop a launch",
  speed: "may cost speed",
  none: "no effect",
};

export const isFault = ({ impact }: { readonly impact: Impact }): boolean =>
  impact === "results" || impact === "launch";

/** A conditional that the two compilers decide differently. */
export interface BranchDifference {
  readonly file: string;
  readonly line: number;
  readonly pass: "host" | "device";
  /** Whether each takes the branch that starts on that line. */
  readonly nvcc: boolean;
  readonly clang: boolean;
  /** It asks for clang on purpose, itself or through a macro. */
  readonly deliberate: boolean;
  /** The compilers' own macros that it goes back to. */
  readonly causes: readonly string[];
  readonly impact: Impact;
}

export interface KernelFigures {
  readonly registers: number;
  readonly spillBytes: number;
  readonly stackBytes: number;
  readonly sharedBytes: number;
  readonly parameterBytes: readonly number[];
  /** The most threads that a block can have. */
  readonly largestBlock: number;
  /** Of its PTX, with the functions that it calls. */
  readonly instructions: number;
}

export interface KernelDifference {
  readonly impact: Impact;
  readonly message: string;
  readonly help: string;
}

export interface KernelComparison {
  readonly name: string;
  /** The unit. */
  readonly file: string;
  readonly arch: string;
  readonly nvcc: KernelFigures | null;
  readonly clang: KernelFigures | null;
  /** The weightiest first. */
  readonly differences: readonly KernelDifference[];
  readonly impact: Impact;
}

export interface UnitFailure {
  readonly file: string;
  readonly compiler: "nvcc" | "clang";
  readonly error: string;
}

export interface Comparison {
  readonly version: 1;
  readonly units: number;
  readonly branches: readonly BranchDifference[];
  readonly kernels: readonly KernelComparison[];
  /** Units whose kernels could not be compared. */
  readonly failures: readonly UnitFailure[];
}
