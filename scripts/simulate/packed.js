// C for the PTX instructions that work on the two or four integers in a register.
import { RELATIONS } from "./arithmetic.js";
import { isSigned, Unsupported } from "./operands.js";

const OPERATIONS = {
  vadd: (a, b) => `${a} + ${b}`,
  vsub: (a, b) => `${a} - ${b}`,
  vavrg: (a, b) => `(${a} + ${b} + (${a} + ${b} >= 0)) >> 1`,
  vabsdiff: (a, b) => `__builtin_abs(${a} - ${b})`,
  vmin: (a, b) => `${a} < ${b} ? ${a} : ${b}`,
  vmax: (a, b) => `${a} > ${b} ? ${a} : ${b}`,
  vset: (a, b, it) => `${a} ${RELATIONS[it.has(...Object.keys(RELATIONS))]} ${b}`,
};

const inLanes = (operation, count) => (it) => {
  if (it.operands.some((each) => each.includes("."))) throw new Unsupported();
  const width = 32 / count;
  const [result, first, second] = [it.type, ...it.types.slice(-2)].map(
    (type) => `${isSigned(type) ? "s" : "u"}${width}`,
  );
  const lanes = Array.from({ length: count }, (_, at) => {
    const value = `(${operation(`(${first})(${it.read(1)} >> ${width * at})`, `(${second})(${it.read(2)} >> ${width * at})`, it)})`;
    return it.has("add")
      ? value
      : `((u32)(u${width})${it.has("sat") ? `CLAMP(${value}, ${result})` : value} << ${width * at})`;
  });
  return it.write(0, [...lanes, it.has("add") ? it.read(3) : 0].join(" + "));
};

export const PACKED = Object.fromEntries(
  Object.entries(OPERATIONS).flatMap(([name, operation]) =>
    [2, 4].map((count) => [name + count, inLanes(operation, count)]),
  ),
);
