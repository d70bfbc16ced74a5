// The calls that differ in silence, each with overloads that turn it into an error, or with a search of its own.
import type { KindName } from "../toolchain/diagnostic-kinds.ts";
import { FLOAT_MATH_CALL, FLOAT_MATH_OVERLOADS } from "./float-math-probe.ts";
import { lostBytes, MAY_HAVE_UNION } from "./lost-bytes.ts";

export interface CallProbe {
  /** The rule that takes the errors. */
  readonly rule: string;
  readonly kind: KindName;
  readonly side: "host" | "device";
  /** A pass is asked only if one of the project's files in it matches. */
  readonly call: RegExp;
  readonly overloads?: string;
  readonly search?: typeof lostBytes;
  /** The difference is small, and its rule repairs nothing. */
  readonly isOnlyNoted?: boolean;
}

/** With `enable_if`, it wins over clang's function with the same parameters, and loses to one that has it twice. */
const refusedOnDevice = (signature: string, why: string): string =>
  `static __attribute__((device)) ${signature} __attribute__((enable_if(true, ""), unavailable("${why}")));\n`;

const SCOPED_ATOMICS = ["Min_block", "Min_system", "Max_block", "Max_system"].flatMap((name) =>
  ["unsigned", "unsigned long long"].map((type) =>
    refusedOnDevice(`${type} atomic${name}(${type}*, ${type})`, "compared as signed"),
  ),
);

const LOADED_TYPES = [
  ...["char", "short", "int"].flatMap((type) => [`signed ${type}`, `unsigned ${type}`]),
  ...["char", "uchar", "short", "ushort", "int", "uint", "float"].flatMap((type) => [`${type}2`, `${type}4`]),
  ...["char", "long", "long long", "unsigned long long", "longlong2", "ulonglong2", "float", "double", "double2"],
];
const HINTED_LOADS = ["__ldcg", "__ldcs"].flatMap((name) =>
  LOADED_TYPES.map((type) => refusedOnDevice(`${type} ${name}(const ${type}*)`, "merged with another")),
);

export const CALL_PROBES: readonly CallProbe[] = [
  {
    rule: "missing-include",
    kind: "float-as-double",
    side: "host",
    call: FLOAT_MATH_CALL,
    overloads: FLOAT_MATH_OVERLOADS,
  },
  {
    rule: "missing-atomic",
    kind: "unsigned-as-signed",
    side: "device",
    call: /\batomicM(?:in|ax)(?:_block|_system|\s*##)|\batomic\s*##|\b_(?:block|system)\b/,
    overloads: `#if __CUDA_ARCH__ >= 600\n${SCOPED_ATOMICS.join("")}#endif\n`,
  },
  {
    rule: "missing-intrinsic",
    kind: "merged-load",
    side: "device",
    call: /\b__ld(?:c[gs]\b|c?\s*##)/,
    overloads: HINTED_LOADS.join(""),
  },
  {
    rule: "missing-intrinsic",
    kind: "unsigned-sum",
    side: "device",
    call: /\b__reduce_(?:add_sync\b|\s*##)/,
    overloads: `#if __CUDA_ARCH__ >= 800
${refusedOnDevice("int __reduce_add_sync(unsigned, int)", "summed as unsigned")}#endif
`,
  },
  { rule: "union-padding", kind: "lost-byte", side: "device", call: MAY_HAVE_UNION, search: lostBytes },
  {
    rule: "integer-power",
    kind: "power-as-float",
    isOnlyNoted: true,
    side: "device",
    call: /\bpow\s*\(/,
    overloads: `#if __cplusplus >= 201103L
${refusedOnDevice("float pow(float, int)", "computed as float")}namespace std { using ::pow; }
#endif
`,
  },
];
