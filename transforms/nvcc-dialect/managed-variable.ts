import { defineTransform } from "../../src/unstable.ts";

export default defineTransform({
  name: "managed-variable",
  summary: "Report __managed__ variables, which clang's CUDA mode does not have",
  safety: "report-only",
  explanation: `clang ignores \`__managed__\` in CUDA, with no more than a warning. A \`__device__ __managed__\` variable \
then compiles, but host and device each see a copy of their own. No small edit keeps the meaning, so the rule reports \
each one.`,
  example: { before: "__device__ __managed__ int total;\n" },
  targets: ["cuda"],
  triggers: ["__managed__"],
  lexical: true,
  run(file) {
    for (const token of file.tokens) {
      if (token.text !== "__managed__") continue;
      if (file.project.view({ compiler: "cuda", side: "device" }, token).sees(token) === false) continue;
      file.report(token, "clang ignores __managed__ in CUDA, so host and device will not share this variable", {
        severity: "error",
        reason: "no-managed-variables",
        help: "Allocate it with cudaMallocManaged and pass the pointer, or make it __device__ and copy it with cudaMemcpyToSymbol and cudaMemcpyFromSymbol.",
      });
    }
  },
});
