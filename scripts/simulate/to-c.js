// Links PTX modules into one C program, with a table of its kernels and variables.
import { ARITHMETIC } from "./arithmetic.js";
import { EFFECTS } from "./effects.js";
import { Instruction, Unsupported } from "./operands.js";
import { PACKED } from "./packed.js";
import { parseDeclaration, parseModule } from "./parse.js";

const INSTRUCTIONS = { ...ARITHMETIC, ...PACKED, ...EFFECTS };
const SUPPLIED = new Set(["vprintf", "malloc", "free", "__assertfail", "__cuda_syscall_aligned_malloc"]);
const lacks = (what) => `unsupported(${JSON.stringify(what)});`;

class Scope {
  #registers = new Map();
  #addresses = new Map();
  #labels = new Map();
  #targets = new Map();

  /** `fresh` gives a new C name, and `used` collects the function's registers. */
  constructor(parent, fresh = parent.fresh, used = parent?.used) {
    Object.assign(this, { parent, fresh, used });
  }

  declareRegisters({ names, size, isPredicate }) {
    for (const name of names)
      this.#registers.set(name.replace(/<\d+>/, "<>"), { prefix: this.fresh(), size, isPredicate });
  }

  register(name) {
    const [, stem, number] = /^(.*?)(\d*)$/.exec(name);
    const found = this.#registers.get(name) ?? (number ? this.#registers.get(`${stem}<>`) : undefined);
    if (!found) return this.parent?.register(name);
    this.used.set(`${found.prefix}_${number}`, found.size);
    return { name: `${found.prefix}_${number}`, isPredicate: found.isPredicate };
  }

  place(name, address) {
    this.#addresses.set(name, address);
  }

  address(name) {
    return this.#addresses.get(name) ?? this.parent?.address(name);
  }

  /** `next` is the statement after the label, which may make it a list of labels. */
  declareLabel(name, next = "") {
    this.#labels.set(name, this.fresh());
    if (next.startsWith(".branchtargets")) this.#targets.set(name, next.split(/[\s,]+/).slice(1));
  }

  label(name) {
    return this.#labels.get(name) ?? this.parent.label(name);
  }

  targets(name) {
    return this.#targets.get(name) ?? this.parent.targets(name);
  }
}

class Program {
  #names = 0;
  #sharedBytes = 0;
  #linked = new Scope(undefined, () => `v${this.#names++}`);
  #defined = new Set();
  #declarations = [];
  #definitions = [];
  #initialisers = [];
  #table = [];

  constructor(modules) {
    const scopes = modules.map((module) => this.#declared(module));
    modules.forEach(({ variables, functions }, index) => {
      for (const each of functions) if (!each.body) this.#supply(each.name, scopes[index]);
      for (const each of variables) if (this.#defined.has(each)) this.#initialise(each, scopes[index]);
      for (const each of functions) if (this.#defined.has(each)) this.#define(each, scopes[index]);
    });
  }

  get text() {
    const initialise = `__attribute__((constructor)) static void initialise(void) { ${this.#initialisers.join("\n")} }`;
    const table = `const Symbol symbols[] = { ${[...this.#table, "{0}"].join(",\n")} };`;
    return ['#include "device.h"', ...this.#declarations, ...this.#definitions, initialise, table].join("\n");
  }

  /** Of several weak definitions, the first counts. */
  #declared({ target, variables, functions }) {
    const scope = new Scope(this.#linked);
    const isNew = (name, linkage) => !linkage || (linkage !== "extern" && !this.#linked.address(name));
    for (const variable of variables) {
      const { name, linkage, space, count } = variable;
      if (space === "shared" && count === 0) scope.place(name, "SHARED_MEMORY");
      else if (isNew(name, linkage)) this.#allocate(variable, linkage ? this.#linked : scope);
    }
    for (const each of functions.filter(({ name, linkage, body }) => body && isNew(name, linkage))) {
      const id = scope.fresh();
      (each.linkage ? this.#linked : scope).place(each.name, `(u64)${id}`);
      this.#defined.add(each);
      this.#declarations.push(`static void ${id}(u64*);`);
      const sizes = [...each.parameters.map(({ size, count }) => size * count), 0];
      if (each.isKernel) this.#table.push(`{"${each.name}", ${id}, 0, (const u32[]){${sizes}}, ${target}}`);
    }
    return scope;
  }

  #allocate(variable, scope) {
    const { name, space, size, count, alignment, values } = variable;
    if (space === "shared") {
      const start = Math.ceil(this.#sharedBytes / alignment) * alignment;
      this.#sharedBytes = start + size * count;
      return scope.place(name, `(SHARED_MEMORY + DYNAMIC_SHARED_BYTES + ${start})`);
    }
    const [id, length] = [scope.fresh(), count || values.length];
    const numbers = values.map((each) =>
      /^-?\w+$/.test(each) && /^-?\d/.test(each) ? each.replace(/^0[fd]/i, "0x") : 0,
    );
    scope.place(name, `(u64)${id}`);
    this.#defined.add(variable);
    this.#declarations.push(
      `static _Alignas(${Math.max(alignment, 16)}) u${8 * size} ${id}[${length}] = {${numbers}};`,
    );
    this.#table.push(`{"${name}", ${id}, ${size * length}}`);
  }

  /** The values that are addresses, or bytes of one as in `0xFF00(generic(table)+4)`. */
  #initialise({ name, size, values }, scope) {
    values.forEach((value, index) => {
      const [, mask, target, offset = ""] =
        /^(?:(0x\w+)\()?([a-z_$][\w$]*)([-+]\d+)?/i.exec(value.replace(/generic\((.*?)\)/, "$1")) ?? [];
      if (!target) return;
      const address = `(${scope.address(target) ?? 0}${offset}) >> ${mask ? `__builtin_ctzll(${mask}ull)` : 0}`;
      this.#initialisers.push(`((u${8 * size}*)${scope.address(name)})[${index}] = ${address};`);
    });
  }

  #supply(name, scope) {
    if (scope.address(name)) return;
    const id = SUPPLIED.has(name) ? `device_${name}` : scope.fresh();
    if (!SUPPLIED.has(name)) this.#declarations.push(`static void ${id}(u64* arguments) { ${lacks(name)} }`);
    this.#linked.place(name, `(u64)${id}`);
  }

  #define({ name, parameters, body }, module) {
    const scope = new Scope(module, module.fresh, new Map());
    parameters.forEach((each, index) => void scope.place(each.name, `arguments[${index}]`));
    const code = this.#block(body, scope);
    const registers = [...scope.used].map(([id, size]) => `u${8 * size} ${id} = 0;`).join(" ");
    const id = module.address(name).slice("(u64)".length);
    this.#definitions.push(
      `static void ${id}(u64* restrict arguments) { /* ${name} */ u8 carry = 0; ${registers}\n${code} }`,
    );
  }

  #block(items, outer) {
    const scope = new Scope(outer);
    items.forEach(({ label }, index) => void (label && scope.declareLabel(label, items[index + 1]?.text)));
    const lines = items.map(({ block, label, text }) => {
      if (block) return this.#block(block, scope);
      if (label) return `${scope.label(label)}:;`;
      if (!text || /^\.(?:branchtargets|call)/.test(text)) return "";
      return text[0] === "."
        ? this.#local(parseDeclaration(text), scope)
        : this.#statement(new Instruction(text, scope));
    });
    return `{ ${lines.join("\n")} }`;
  }

  #local(declaration, scope) {
    const { name, space, size, count, alignment } = declaration;
    if (space === "reg") scope.declareRegisters(declaration);
    else if (space === "shared") this.#allocate(declaration, scope);
    else {
      const id = scope.fresh();
      scope.place(name, `(u64)${id}`);
      return `_Alignas(${alignment}) u8 ${id}[${size * count}];`;
    }
    return "";
  }

  #statement(instruction) {
    let code;
    try {
      code = INSTRUCTIONS[instruction.opcode]?.(instruction);
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
    }
    code ??= lacks(`${instruction.name} ${instruction.operands}`);
    return instruction.guard ? `if (${instruction.read(instruction.guard, "pred")}) { ${code} }` : code;
  }
}

export const toC = (modules) => new Program(modules.map(parseModule)).text;
