// What the PTX of a kernel says about it.

export interface KernelCode {
  readonly parameterBytes: readonly number[];
  /** From `__launch_bounds__`. */
  readonly mostThreads: number;
  readonly instructions: number;
  /** Its opcodes and those of the functions that it calls, with their counts. */
  readonly opcodes: ReadonlyMap<string, number>;
  readonly loops: number;
}

const HEAD = /^(?=(?:\.(?:visible|weak|extern) +)?\.(?:entry|func)\b)/m;
const FUNCTION = /^[^(]*?\.(entry|func)\s+(?:\([^)]*\)\s*)?([\w$]+)\s*(?:\(([^)]*)\))?([^{;]*)\{([\s\S]*)/;

function parameterBytes(list: string): number[] {
  return [...list.matchAll(/\.param[^,]*?\.[a-z](\d+)\b[^,[]*(?:\[(\d+)\])?/g)].map(
    ([, bits, length = "1"]) => (Number(bits) / 8) * Number(length),
  );
}

function loopsIn(body: string): number {
  const labels = new Set<string>();
  let loops = 0;
  for (const [, label, target] of body.matchAll(/^([\w$]+):|\bbra(?:\.uni)?\s+([\w$]+)/gm))
    if (label) labels.add(label);
    else if (labels.has(target as string)) loops++;
  return loops;
}

/** The kernels of one module, by their symbols. */
export function kernelsOf(ptx: string): Map<string, KernelCode> {
  const functions = ptx
    .split(HEAD)
    .map((text) => FUNCTION.exec(text))
    .filter((match) => match !== null)
    .map(([, kind, name = "", parameters = "", bounds = "", body = ""]) => ({ kind, name, parameters, bounds, body }));
  const bodies = new Map(functions.map(({ name, body }) => [name, body]));
  const entries = functions
    .filter(({ kind }) => kind === "entry")
    .map(({ name, parameters, bounds }): [string, KernelCode] => {
      const reached = new Set([name]);
      const opcodes = new Map<string, number>();
      let [instructions, loops] = [0, 0];
      for (const each of reached) {
        const body = bodies.get(each) ?? "";
        for (const [, callee = ""] of body.matchAll(/\bcall(?:\.uni)?\s+(?:\([^)]*\),\s*)?([\w$]+)/g))
          reached.add(callee);
        for (const [, opcode = ""] of body.matchAll(/^\s*(?:@!?%\w+\s+)?([a-z][\w.:]*)[\s;]/gm)) {
          opcodes.set(opcode, (opcodes.get(opcode) ?? 0) + 1);
          instructions++;
        }
        loops += loopsIn(body);
      }
      const dimensions = /\.(?:max|req)ntid\s+([\d, ]+)/.exec(bounds)?.[1]?.split(",").map(Number) ?? [Infinity];
      return [
        name,
        {
          parameterBytes: parameterBytes(parameters),
          mostThreads: dimensions.reduce((a, b) => a * b),
          instructions,
          opcodes,
          loops,
        },
      ];
    });
  return new Map(entries);
}
