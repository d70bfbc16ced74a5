// C for the PTX instructions that compute a value from their operands.
import { bitsOf, cType, isFloat, isSigned, members, Unsupported } from "./operands.js";

const ROUNDING = { rz: "FE_TOWARDZERO", rm: "FE_DOWNWARD", rp: "FE_UPWARD" };
const TO_INTEGER = { rni: "__builtin_rint", rzi: "__builtin_trunc", rmi: "__builtin_floor", rpi: "__builtin_ceil" };
export const RELATIONS = {
  eq: "==",
  ne: "!=",
  lt: "<",
  le: "<=",
  gt: ">",
  ge: ">=",
  lo: "<",
  ls: "<=",
  hi: ">",
  hs: ">=",
};
const LOGIC = { and: "&", or: "|", xor: "^" };

const wider = (type) => `${isSigned(type) ? "s" : "u"}${2 * bitsOf(type)}`;
const unsigned = (type) => `u${bitsOf(type)}`;
const inputs = (it, type = it.type) => it.operands.slice(1).map((each) => it.read(each, type));
const math = (name, type) => `__builtin_${name}${type === "f32" ? "f" : ""}`;

/** Volatile copies keep the operation between the two changes of mode. */
function rounded(it, from, to, values, operation) {
  const mode = ROUNDING[it.has("rz", "rm", "rp")];
  if (!mode) return operation(...values);
  const copies = values.map((value, index) => `volatile ${from} x${index} = ${value};`).join(" ");
  const result = operation(...values.map((_, index) => `x${index}`));
  return `({ ${copies} fesetround(${mode}); volatile ${to} y = ${result}; fesetround(FE_TONEAREST); y; })`;
}

/** Applies the operation to each half of a packed pair. */
function inHalves(it, operation, sources = it.operands.slice(1)) {
  const half = it.types.at(-1).slice(0, -2);
  const lane = (shift) => {
    const values = sources.map((each) => `(${it.bits(each)} >> ${shift})`);
    return operation(half, ...values.map((each) => (isFloat(half) ? `from_${half}(${each})` : `(${half})${each}`)));
  };
  return [lane(0), lane(16)];
}

/** `operation` takes the type and the operands. The 16-bit formats are computed as `double`, and rounded once. */
const elementwise = (operation) => (it) => {
  const { type } = it;
  const limited = (value) => (it.has("relu") ? `maximum(${value}, 0)` : it.has("sat") ? `saturated(${value})` : value);
  if (type?.endsWith("x2")) {
    const packed = (value) =>
      isFloat(type) ? `to_${type.slice(0, -2)}(${limited(value)})` : `(u16)(${limited(value)})`;
    const [low, high] = inHalves(it, (...all) => operation(it, ...all)).map(packed);
    return it.write(0, `${low} | (u32)${high} << 16`, "b32");
  }
  const value = rounded(it, cType(type), cType(type), inputs(it), (...values) => operation(it, type, ...values));
  return it.write(0, it.has("relu") ? limited(value) : value);
};

/** `addc` and its kin, and the forms that set the carry for them. A subtraction sets it unless it borrows. */
function withCarry(it, a, sign, b) {
  const [type, isSubtraction] = [unsigned(it.type), sign === "-"];
  const carried = it.opcode.endsWith("c") ? "carry" : +isSubtraction;
  const sum = `u128 sum = (u128)(${type})(${a}) + (${type})${isSubtraction ? "~" : ""}(${b}) + ${carried};`;
  return `{ ${sum} ${it.write(0, "sum")} ${it.has("cc") ? `carry = sum >> ${bitsOf(type)} & 1;` : ""} }`;
}

const additive = (sign) => (it) => {
  if (it.has("cc") || it.opcode.endsWith("c")) return withCarry(it, it.read(1), sign, it.read(2));
  if (it.has("sat") && it.type === "s32") return it.write(0, `CLAMP((s64)${it.read(1)} ${sign} ${it.read(2)}, s32)`);
  return elementwise((_, __, a, b) => `(${a} ${sign} ${b})`)(it);
};

function product(it) {
  const is24 = it.opcode.endsWith("24");
  const [a, b] = [1, 2].map((at) => (is24 ? `((${it.type})(${it.read(at)} << 8) >> 8)` : it.read(at)));
  if (it.has("lo")) return `(${a} * ${b})`;
  return `((${wider(it.type)})${a} * ${b} >> ${it.has("wide") ? 0 : is24 ? 16 : bitsOf(it.type)})`;
}

const fused = elementwise((_, type, ...values) => `${math("fma", type)}(${values})`);

function multiply(it) {
  if (isFloat(it.type)) return it.operands[3] ? fused(it) : elementwise((_, __, a, b) => `(${a} * ${b})`)(it);
  if (it.has("cc") || it.opcode === "madc") return withCarry(it, product(it), "+", it.read(3));
  if (it.has("sat")) throw new Unsupported();
  const type = it.has("wide") ? wider(it.type) : it.type;
  return it.write(0, it.operands[3] ? `${product(it)} + ${it.read(3, type)}` : product(it), type);
}

const extreme = (name, relation) =>
  elementwise((it, type, a, b, third) => {
    if (third || it.has("xorsign")) throw new Unsupported();
    if (!isFloat(type)) return `(${a} ${relation} ${b} ? ${a} : ${b})`;
    return `(${it.has("NaN") ? `__builtin_isunordered(${a}, ${b}) ? __builtin_nan("") : ` : ""}${name}(${a}, ${b}))`;
  });

/** `sign` is `/` or `%`. A GPU does not trap. */
const division = (sign) =>
  elementwise((it, type, a, b) => {
    if (isFloat(type)) return it.has("approx") ? `(${a} * flushed(1 / ${b}))` : `(${a} / ${b})`;
    const overflow = isSigned(type) ? `${b} == -1 ? ${sign === "/" ? `-${a}` : 0} : ` : "";
    return `(${b} == 0 ? -1 : ${overflow}${a} ${sign} ${b})`;
  });

function relation(it, type, a, b) {
  const [name] = it.modifiers;
  if (name === "nan" || name === "num") return `${name === "num" ? "!" : ""}__builtin_isunordered(${a}, ${b})`;
  const holds = `(${a} ${RELATIONS[name.slice(0, 2)]} ${b})`;
  if (!isFloat(type)) return holds;
  return name[2] === "u"
    ? `(__builtin_isunordered(${a}, ${b}) | ${holds})`
    : name === "ne"
      ? `(${a} < ${b} | ${a} > ${b})`
      : holds;
}

/** What `setp` gives its two predicates. */
function comparisons(it) {
  const type = it.types.at(-1);
  const logic = LOGIC[it.has("and", "or", "xor")];
  const whole = () => relation(it, type, it.read(1, type), it.read(2, type));
  const pair = type.endsWith("x2")
    ? inHalves(it, (...all) => relation(it, ...all), it.operands.slice(1, 3))
    : [whole(), `!${whole()}`];
  return pair.map((each) => (logic ? `(${each} ${logic} ${it.read(3, "pred")})` : each));
}

function convert(it) {
  const [to, from] = it.types;
  if (it.types.length !== 2 || it.has("relu", "satfinite", "pack")) throw new Unsupported();
  const narrowed = (type, value) =>
    `narrowed_${type}(${value}, ${ROUNDING[it.has("rz", "rm", "rp")] ?? "FE_TONEAREST"})`;
  if (to.endsWith("x2")) {
    const [high, low] = inputs(it, from).map((each) => narrowed(to.slice(0, -2), each));
    return it.write(0, `${low} | (u32)${high} << 16`, "b32");
  }
  const whole = TO_INTEGER[it.has("rni", "rzi", "rmi", "rpi")];
  const value = whole ? `${whole}(${it.read(1, from)})` : it.read(1, from);
  if (bitsOf(to) === 16 && isFloat(to) && !it.has("sat")) return it.write(0, narrowed(to, value), "b16");
  if (isFloat(to))
    return it.write(
      0,
      rounded(it, cType(from), cType(to), [value], (each) => `(${cType(to)})${each}`),
    );
  if (!isFloat(from)) return it.write(0, it.has("sat") ? `CLAMP((s128)${value}, ${cType(to)})` : value);
  const ofNan = from === "f64" || bitsOf(to) === 64 ? `1ull << ${bitsOf(to) - 1}` : 0;
  return it.write(0, `__builtin_isnan(${value}) ? ${ofNan} : CLAMP(${value}, ${cType(to)})`);
}

/** `mov` also packs and unpacks vectors. */
function move(it) {
  const [targets, sources] = it.operands.map(members);
  const width = bitsOf(it.type) / Math.max(targets.length, sources.length);
  const type = it.type === "pred" ? "pred" : `b${width}`;
  if (isFloat(it.type) && /^-?\d/.test(sources[0]) && !/^0[fd]/i.test(sources[0])) return it.write(0, it.read(1));
  if (sources.length === 1 && targets.length === 1) return it.write(targets[0], it.read(sources[0], type), type);
  const packed = sources.map(
    (each, at) => `(${unsigned(it.type)})(u${bitsOf(it.type) / sources.length})${it.bits(each)} << ${at * width}`,
  );
  const unpacked = targets.map((each, at) =>
    it.write(each, `all >> ${at * width}`, `b${bitsOf(it.type) / targets.length}`),
  );
  return `{ ${unsigned(it.type)} all = ${packed.join(" | ")}; ${unpacked.join(" ")} }`;
}

function dotProduct(it) {
  const [first, second] = it.types.map((type) => (isSigned(type) ? "s" : "u"));
  const [count, width] = it.opcode === "dp4a" ? [4, 8] : [2, 16];
  const terms = Array.from({ length: count }, (_, at) => {
    const byte = 8 * at + (it.has("hi") ? 16 : 0);
    return `(${first}${width})(${it.read(1)} >> ${width * at}) * (${second}8)(${it.read(2)} >> ${byte})`;
  });
  return it.write(0, `${terms.join(" + ")} + ${it.read(3)}`);
}

const library = (name) => elementwise((_, type, a) => `${math(name, type)}(${a})`);
const logic = (it) => it.write(0, inputs(it).join(` ${LOGIC[it.opcode]} `));
const counted = (it, value) => it.write(0, value, "u32");
const small = (it, at) => it.read(at, "u32");

export const ARITHMETIC = {
  mov: move,
  cvt: convert,
  cvta: (it) => it.write(0, it.read(1)),
  add: additive("+"),
  addc: additive("+"),
  sub: additive("-"),
  subc: additive("-"),
  mul: multiply,
  mul24: multiply,
  mad: multiply,
  madc: multiply,
  mad24: multiply,
  fma: fused,
  div: division("/"),
  rem: division("%"),
  min: extreme("minimum", "<"),
  max: extreme("maximum", ">"),
  dp4a: dotProduct,
  dp2a: dotProduct,
  neg: elementwise((_, __, a) => `(-${a})`),
  abs: elementwise((_, type, a) => (isFloat(type) ? `${math("fabs", type)}(${a})` : `(${a} < 0 ? -${a} : ${a})`)),
  sad: elementwise((_, __, a, b, c) => `(${c} + (${a} < ${b} ? ${b} - ${a} : ${a} - ${b}))`),
  copysign: elementwise((_, type, a, b) => `${math("copysign", type)}(${b}, ${a})`),
  rcp: elementwise((_, __, a) => `(1 / ${a})`),
  rsqrt: elementwise((_, __, a) => `(1 / __builtin_sqrt(${a}))`),
  sqrt: library("sqrt"),
  sin: library("sin"),
  cos: library("cos"),
  tanh: library("tanh"),
  lg2: library("log2"),
  ex2: library("exp2"),
  and: logic,
  or: logic,
  xor: logic,
  not: (it) => it.write(0, `${it.type === "pred" ? "!" : "~"}${it.read(1)}`),
  cnot: (it) => it.write(0, `!${it.read(1)}`),
  lop3: (it) => it.write(0, `by_table(${inputs(it)})`),
  shl: (it) => it.write(0, `${small(it, 2)} < ${bitsOf(it.type)} ? ${it.read(1)} << ${small(it, 2)} : 0`),
  shr: (it) => {
    const past = isSigned(it.type) ? `-(${it.read(1)} < 0)` : 0;
    return it.write(0, `${small(it, 2)} < ${bitsOf(it.type)} ? ${it.read(1)} >> ${small(it, 2)} : ${past}`);
  },
  shf: (it) => {
    const by = it.has("clamp") ? `(${it.read(3)} < 32 ? ${it.read(3)} : 32)` : `(${it.read(3)} & 31)`;
    return it.write(0, `((u64)${it.read(2)} << 32 | ${it.read(1)}) ${it.has("l") ? `<< ${by} >> 32` : `>> ${by}`}`);
  },
  popc: (it) => counted(it, `__builtin_popcountll(${it.read(1)})`),
  clz: (it) => counted(it, `${bitsOf(it.type) - 1} - highest_bit(${it.read(1)})`),
  bfind: (it) => {
    const found = `highest_bit(${it.read(1)} < 0 ? ~${it.read(1)} : ${it.read(1)})`;
    return counted(it, it.has("shiftamt") ? `${found} < 0 ? -1 : ${bitsOf(it.type) - 1} - ${found}` : found);
  },
  brev: (it) => it.write(0, `__builtin_bitreverse${bitsOf(it.type)}(${it.read(1)})`),
  bfe: (it) => it.write(0, `field(${it.read(1)}, ${small(it, 2)}, ${small(it, 3)}, ${+isSigned(it.type)})`),
  bfi: (it) => it.write(0, `with_field(${it.read(2)}, ${it.read(1)}, ${small(it, 3)}, ${small(it, 4)})`),
  fns: (it) => it.write(0, `nth_bit(${inputs(it)})`),
  prmt: (it) => {
    if (it.modifiers.length > 1) throw new Unsupported();
    return it.write(0, `permuted(${inputs(it)})`);
  },
  selp: (it) => {
    const type = /^0[fd]|^\D/i.test(it.operands[1]) || !isFloat(it.type) ? `b${bitsOf(it.type)}` : it.type;
    return it.write(0, `${it.read(3, "pred")} ? ${it.read(1, type)} : ${it.read(2, type)}`, type);
  },
  slct: (it) => it.write(0, `${it.read(3, it.types[1])} >= 0 ? ${it.read(1)} : ${it.read(2)}`),
  setp: (it) => {
    const results = comparisons(it);
    const targets = it.operands[0].split("|");
    const values = targets.map((_, at) => `holds${at} = ${results[at]}`);
    return `{ u8 ${values}; ${targets.map((each, at) => it.write(each, `holds${at}`, "pred")).join(" ")} }`;
  },
  set: (it) => {
    const [low, high] = comparisons(it);
    if (!it.types[1].endsWith("x2")) return it.write(0, `${low} ? ${isFloat(it.type) ? 1 : -1} : 0`);
    const one = isFloat(it.type) ? `to_${it.type.slice(0, -2)}(1)` : "0xffffu";
    return it.write(0, `${low} * ${one} | ${high} * (u32)${one} << 16`, "b32");
  },
  testp: (it) => {
    const test = { finite: "isfinite", infinite: "isinf", notanumber: "isnan" }[it.modifiers[0]];
    if (!test) throw new Unsupported();
    return it.write(0, `__builtin_${test}(${it.read(1)})`, "pred");
  },
};
