/** What one compiler makes of one version of a unit. */
export interface Attempt {
  readonly compiles: boolean;
  /** The first error. */
  readonly error?: string;
}

/** `lines`: the same but for the values of `__LINE__`, as in `assert`. */
export type Sameness = "same" | "lines" | "differs";

export interface Verdict {
  /** Absent if the unit is new. */
  readonly before?: Attempt;
  readonly after: Attempt;
  /** By kind of code, such as `host` or `ptx`. Empty unless both versions compile. */
  readonly code: Readonly<Record<string, Sameness | undefined>>;
}

export function regresses({ before, after, code }: Verdict): boolean {
  return (before?.compiles === true && !after.compiles) || Object.values(code).includes("differs");
}

/** `undefined` stands for code that could not be generated. */
export function worst(results: readonly (Sameness | undefined)[]): Sameness | undefined {
  return (["differs", undefined, "lines", "same"] as const).find((each) => results.includes(each));
}

/** Takes the two texts of some generated code that differs. */
export type Keep = (name: string, before: string, after: string) => void;
