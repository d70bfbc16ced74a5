import { defineTransform, skipGroup, type Token } from "../../src/unstable.ts";
import { extendedAsmIn } from "./helpers/asm-statements.ts";

const MAY_LACK_COMMA = /\)[\s\\]*(?:"|\[\s*\w+\s*\]\s*")/;

export default defineTransform({
  name: "asm-operand-commas",
  summary: "Put the missing commas between asm operands",
  safety: "safe",
  explanation: "nvcc reads two `asm` operands that have no comma between them. clang does not.",
  example: {
    before: '__device__ void put(int* p, int x) { asm volatile("st.u32 [%0], %1;" :: "l"(p) "r"(x)); }\n',
    after: '__device__ void put(int* p, int x) { asm volatile("st.u32 [%0], %1;" :: "l"(p), "r"(x)); }\n',
  },
  targets: ["cuda", "hip"],
  triggers: ["asm"],
  lexical: true,
  run(file) {
    if (!MAY_LACK_COMMA.test(file.source.code)) return;
    for (const { operands } of extendedAsmIn(file.source))
      for (let index = 0; index < operands.length; index = skipGroup(operands, index)) {
        if (operands[index]?.text !== "(" || operands[index - 1]?.kind !== "string") continue;
        const after = skipGroup(operands, index);
        const next = operands[after];
        if (next?.kind === "string" || next?.text === "[")
          file.fix(next, "clang needs a comma between asm operands", (edit) =>
            edit.insertAfter(operands[after - 1] as Token, ","),
          );
      }
  },
});
