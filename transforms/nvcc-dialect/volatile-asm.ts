import { defineTransform, type Project, type Token } from "../../src/unstable.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { type AsmStatement, extendedAsmIn } from "./helpers/asm-statements.ts";

const MAY_LACK_VOLATILE = /\b(?:__)?asm(?:__)?[\s\\]*\(/;
const READS_CARRY = /\b(?:addc|subc|madc)\./;
const SETS_CARRY = /\b(?:add|sub|mad)c?(?:\.\w+)*\.cc\b/;
const STARTS_CHAIN = /\b(?:add|sub|mad)(?:\.\w+)*\.cc\b/;
/** Parameters, constants and what is read with `.nc` stay as they are while a kernel runs. */
const READS_MEMORY = /\b(?:atom\.|ldmatrix\.|ld\.(?![\w.:]*\b(?:nc|const|param)\b))[\w.:]*\b[busf]\d+\b/;
const WRITES_MEMORY = /\b(?:atom|red|st)\./;
const READS_CLOCK = /%(?:clock(?:64|_hi)?|globaltimer(?:_lo|_hi)?)\b/;

const instructionsOf = (template: readonly Token[], project: Project): string =>
  withMacroBodies(template, project)
    .flatMap(({ kind, text }) => (kind === "string" ? text.slice(1, -1).replace(/\\[nt]/g, " ") : []))
    .join("");

/** A chain that starts in the statement and whose last instruction sets no carry needs nothing from outside. */
function sharesCarry(instructions: string): boolean {
  const chain = instructions.split(";").filter((each) => READS_CARRY.test(each) || SETS_CARRY.test(each));
  return chain.length > 0 && (!STARTS_CHAIN.test(chain[0] as string) || SETS_CARRY.test(chain.at(-1) as string));
}

function hiddenState(instructions: string): string | undefined {
  if (sharesCarry(instructions)) return "the carry flag";
  if (READS_CLOCK.test(instructions)) return "a clock";
  return READS_MEMORY.test(instructions) ? "memory" : undefined;
}

/** One that has no output is volatile already, and one that clobbers memory is not merged either. */
const mayBeMerged = ({ isPlain, operands }: AsmStatement): boolean =>
  isPlain &&
  operands[0]?.text === ":" &&
  !/^::?$/.test(operands[1]?.text ?? ":") &&
  !operands.some(({ text }) => text === '"memory"');

export default defineTransform({
  name: "volatile-asm",
  summary: "Mark inline PTX as volatile where its operands do not show all that it reads",
  safety: "safe",
  keepsCode: false,
  explanation: `Of two \`asm\` statements with the same text and the same inputs, nvcc runs both. clang runs the first and uses its result twice, with no warning. A second \`addc.u32 %0, 0, 0;\` then gives the carry of the first addition, and two readings of \`%clock\` are equal.

The rule adds \`volatile\` to a statement that takes the carry flag from another or leaves it for one, reads a clock, or has \`ld\` or \`ldmatrix\`. It leaves loads of parameters and constants, \`ld.global.nc\`, and a statement that clobbers \`"memory"\`. It reports an \`atom\`: nvcc drops one whose result is unused, and would run it with \`volatile\`.

nvcc may then order its instructions differently. The rule does not see instructions that are passed to a macro, and leaves an \`asm\` that the project defines as a macro.`,
  example: {
    before: '__device__ void carry(unsigned& c) { asm("addc.u32 %0, 0, 0;" : "=r"(c)); }\n',
    after: '__device__ void carry(unsigned& c) { asm volatile("addc.u32 %0, 0, 0;" : "=r"(c)); }\n',
  },
  targets: ["cuda"],
  triggers: ["asm"],
  lexical: true,
  run(file) {
    const { project, source } = file;
    if (!MAY_LACK_VOLATILE.test(source.code)) return;
    for (const { keyword, template } of extendedAsmIn(source).filter(mayBeMerged)) {
      const instructions = instructionsOf(template, project);
      const state = hiddenState(instructions);
      if (!state || project.macros.definitionsOf(keyword.text).length > 0) continue;
      const message = `This asm depends on ${state}, and clang merges it with an equal one`;
      if (WRITES_MEMORY.test(instructions))
        file.report(keyword, message, {
          reason: "side-effect",
          help: "Write asm volatile. It then also runs where its result is unused, and nvcc has dropped it so far.",
        });
      else file.fix(keyword, message, (edit) => edit.insertAfter(keyword, " volatile"));
    }
  },
});
