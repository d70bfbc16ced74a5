// One PTX instruction, with C expressions for its operands. Every register is an unsigned integer in C.

const TYPE = /^(?:[bus](?:8|16|32|64|128)|f32|f64|b?f16(?:x2)?|[us]16x2|pred)$/;
const SPECIAL = {
  "%laneid": "(thread->index % 32)",
  "%warpid": "(thread->index / 32)",
  "%lanemask_eq": "(1u << thread->index % 32)",
  "%lanemask_lt": "((1u << thread->index % 32) - 1)",
  "%lanemask_le": "((2u << thread->index % 32) - 1)",
  "%lanemask_gt": "(-(2u << thread->index % 32))",
  "%lanemask_ge": "(-(1u << thread->index % 32))",
  "%dynamic_smem_size": "grid.dynamic_shared",
  "%reserved_smem_offset_1": "RESERVED_SHARED",
  "%clock": "tick()",
  "%clock64": "tick()",
  "%globaltimer": "tick()",
  "%smid": "0",
  "%nsmid": "1",
  WARP_SZ: "32",
};

/** What the simulator lacks. It stops a kernel only if a thread gets there. */
export class Unsupported extends Error {}

export const isFloat = (type) => /^b?f/.test(type);
export const bitsOf = (type) => (type === "pred" ? 8 : /\d+/.exec(type)[0] * (type.endsWith("x2") ? 2 : 1));
export const isSigned = (type) => type[0] === "s";
export const cType = (type) => {
  if (isFloat(type) && !type.endsWith("x2")) return type === "f64" ? "double" : "float";
  return `${isSigned(type) ? "s" : "u"}${bitsOf(type)}`;
};
/** The members of `{a, b}` or `(a, b)`, or the operand alone. */
export const members = (operand) => operand.replace(/[{}()]/g, "").split(",");

export class Instruction {
  /** `scope` has `register(name)`, `address(name)` and `label(name)`. */
  constructor(text, scope) {
    const [, guard, name, operands] = /^(?:@\s*(!?\s*[\w%$]+)\s+)?([\w.:]+)(.*)/s.exec(text);
    [this.opcode, ...this.modifiers] = name.split(".");
    this.name = name;
    this.guard = guard?.replace(/\s/g, "");
    this.scope = scope;
    this.types = this.modifiers.filter((each) => TYPE.test(each));
    this.type = this.types[0];
    this.operands = operands.replace(/\s/g, "").match(/(?:\{[^}]*\}|\[[^\]]*\]|\([^)]*\)|[^,])+/g) ?? [];
  }

  /** The first of these modifiers that it has. */
  has(...modifiers) {
    return modifiers.find((each) => this.modifiers.includes(each));
  }

  /** An operand is given by its text or by its position. */
  #text(operand) {
    return typeof operand === "number" ? this.operands[operand] : operand;
  }

  read(operand, type = this.type) {
    const text = this.#text(operand);
    if (!type || !text) throw new Unsupported();
    if (text[0] === "!") return `!${this.read(text.slice(1), type)}`;
    if (type === "pred") return `(${this.bits(text)} != 0)`;
    if (cType(type)[0] === "s" || cType(type)[0] === "u") return `(${cType(type)})${this.bits(text)}`;
    const literal = /^-?\d+(?:\.|$)/.test(text) ? text : /^0d/i.test(text) && `from_f64(${this.bits(text)})`;
    const value = literal ? `(${cType(type)})${literal}` : `from_${type}(${this.bits(text)})`;
    return type === "f32" && this.has("ftz") ? `flushed(${value})` : value;
  }

  write(operand, value, type = this.type) {
    const text = this.#text(operand);
    if (text === "_") return "";
    const register = this.scope.register(text)?.name;
    if (!register) throw new Unsupported();
    if (type === "pred") return `${register} = (${value}) != 0;`;
    if (!isFloat(type) || type.endsWith("x2")) return `${register} = (${cType(type)})(${value});`;
    const limited = this.has("sat") ? `saturated(${value})` : value;
    return `${register} = to_${type}(${type === "f32" && this.has("ftz") ? `flushed(${limited})` : limited});`;
  }

  /** The operand as an integer. */
  bits(text) {
    if (/^0[fd]/i.test(text)) return `0x${text.slice(2)}ull`;
    if (/^-?(?:0x[\da-f]+|\d+)u?$/i.test(text)) return `(${text.replace(/u$/i, "")}ull)`;
    const [, builtin, axis] = /^%(n?tid|n?ctaid)\.([xyz])$/.exec(text) ?? [];
    if (builtin) return `${builtin === "tid" ? "thread->" : "grid."}${builtin}.${axis}`;
    const [, name, offset = ""] = /^([\w%$]+)([-+].*)?$/.exec(text) ?? [];
    const value = name && (this.scope.register(name)?.name ?? this.scope.address(name) ?? SPECIAL[name]);
    if (value) return offset ? `(${value} ${offset})` : value;
    if (/^[-+~*/%(<>|&\d)]+$/.test(text)) return `(${text})`;
    throw new Unsupported();
  }

  /** The memory of `[base+offset]`, checked as the GPU checks it. */
  pointer(operand, type, count = 1) {
    const address = this.bits(this.operands[operand].slice(1, -1));
    return `((${cType(type)}*)${this.has("param") ? address : `aligned(${address}, ${(count * bitsOf(type)) / 8})`})`;
  }
}
