// A kernel for each device function and operator whose result depends on its arguments alone.
import { offered } from "../probes/offered.js";

const IS_IMPURE =
  /^(?:cuda|make_|clock|mem|printf|malloc|free|nan)|assert|trap|brkpt|prof_|__pm|cluster|cvta|barrier|nanosleep|fence|activemask/i;
const HAS_NO_INPUT = /void|long double/;

/** Arguments for which not every value is valid, by the function's name and the parameter's index. */
const NARROWED = [
  [/_sync$|^__syncwarp$/, 0, () => "0xffffffff"],
  [/^__shfl/, 2, (value) => `${value} & 31`],
  [/^__shfl/, 3, () => "1 << (sample.inputs[3].bits[0] % 6)"],
  [/^__fns$/, 1, (value) => `${value} & 31`],
  [/^[jy]nf?$/, 0, (value) => `${value} % 40`],
  [/^r?normf?$/, 0, (value) => `1 + (${value} & 1)`],
];

const REALS = ["float", "double"];
const INTEGERS = ["int", "unsigned", "long long", "unsigned long long"];
const HALVES = ["__half", "__nv_bfloat16"];

const over = (types, expressions) =>
  types.flatMap((type) =>
    expressions.map((expression) => ({ expression, types: [...new Set(expression.match(/\ba\d/g))].map(() => type) })),
  );

function call(name, types) {
  const values = types.map((_, index) => {
    const [, , narrow] = NARROWED.find(([pattern, at]) => at === index && pattern.test(name)) ?? [];
    return narrow?.(`a${index}`) ?? `a${index}`;
  });
  return { expression: `${name}(${values.join(", ")})`, types };
}

const OPERATORS = [
  ...over(
    [...REALS, ...HALVES],
    ["a0 + a1", "a0 * a1", "a0 / a1", "a0 * a1 + a2", "-a0", "a0 < a1", "a0 < a1 ? a0 : a1"],
  ),
  ...over(REALS, ["1 / a0", "a0 / 3", "a0 / 4", "1 / sqrt(a0)", "a0 / sqrt(a1)", "a0 - a1 * a2", "a0 * a1 + a2 * a3"]),
  ...over(REALS, ["pow(a0, 2)", "pow(a0, 3)", "pow(a0, 0.5f)", "pow(a0, 2.0f)", "pow(2, a0)", "pow(a0, -1)"]),
  ...over([...REALS, ...INTEGERS], ["float(a0)", "double(a0)", "bool(a0)"]),
  ...over(HALVES, ["hexp(a0)", "hlog(a0)", "hsqrt(a0)", "hrcp(a0)", "hsin(a0)", "__hfma(a0, a1, a2)", "float(a0)"]),
  // Undefined in C++ for some values, where programs rely on what the GPU does.
  ...over(REALS, ["int(a0)", "unsigned(a0)", "(long long)a0", "(unsigned char)a0", "short(a0)"]),
  ...over(INTEGERS, ["a0 << a1", "a0 >> a1", "a0 / a1", "a0 % a1"]),
];

const UPDATES = ["add", "sub", "and", "or", "xor", "min", "max"].map((name) => `fetch_${name}`);
const ATOMICS = [...INTEGERS, ...REALS, "short", "unsigned char"].flatMap((type) => [
  ...[...UPDATES, "exchange_n", "store_n"].map((name) => ({
    expression: `__nv_atomic_${name}(a0, a1, __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE)`,
    types: [`${type}*`, type],
  })),
  { expression: "__nv_atomic_load_n(a0, __NV_ATOMIC_ACQUIRE)", types: [`${type}*`] },
  {
    expression: "__nv_atomic_compare_exchange_n(a0, a1, a2, false, __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_RELAXED)",
    types: [`${type}*`, `${type}*`, type],
  },
]);
const WIDE_ATOMICS = ["atomicExch(a0, a1)", "atomicCAS(a0, a1, a2)", "atomicCAS(a0, *a0, a1)"].map((expression) => ({
  expression,
  types: ["ulonglong2*", "ulonglong2", "ulonglong2"],
}));

/** C++ overloads the C library's functions, in std and outside it, and promotes mixed arguments. */
function overloads({ name, types }) {
  if (!/^[a-z]/.test(name) || !types.includes("double")) return [];
  const as = (real) => types.map((type) => type.replace("double", real));
  const variants = [types, as("float"), as("int")];
  if (types.join() === "double,double") variants.push(["float", "int"], ["double", "int"], ["float", "double"]);
  return variants.flatMap((each) => [call(name, each), call(`std::${name}`, each)]);
}

const CLASSES = ["abs", "isnan", "isinf", "isfinite", "signbit"].map((name) => ({ name, types: ["double"] }));

/** Probes, as `prober` takes them. nvcc refuses some. */
export async function functionProbes(nvcc) {
  const functions = (await offered(nvcc)).functions.filter(
    ({ name, types, isToolkits }) => isToolkits && !IS_IMPURE.test(name) && !HAS_NO_INPUT.test(types.join()),
  );
  const calls = [
    ...functions.map(({ name, types }) => call(name, types)),
    ...[...functions, ...CLASSES].flatMap(overloads),
    ...OPERATORS,
    ...ATOMICS,
    ...WIDE_ATOMICS,
  ];
  const probes = calls.map(({ expression, types }) => {
    const values = types.map((type, index) => `auto a${index} = argument<${type}>(sample, ${index});`).join(" ");
    return [
      `${expression} for ${types.join(", ")}`,
      `extern "C" __global__ void PROBE(Sample* all) { Sample& sample = all[threadIdx.x]; ${values} (${expression}), Result{sample.result}; }`,
    ];
  });
  return [...new Map(probes)];
}
