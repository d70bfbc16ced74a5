import { defineTransform } from "clangify";

const CHECKED_CALLS = /^cuda(?:Malloc|Memcpy|Memset|Free|DeviceSynchronize)$/;

export default defineTransform({
  name: "check-cuda-calls",
  summary: "Wrap CUDA runtime calls whose result is dropped in CUDA_CHECK",
  triggers: ["cuda"],
  run(file) {
    const hasMacro = file.project.macros.definitionsOf("CUDA_CHECK").length > 0;
    file
      .find("call_expression", { function: CHECKED_CALLS })
      .filter((call) => call.parent?.type === "expression_statement")
      .forEach((call) => {
        const message = `The result of ${call.field("function")?.text} is dropped`;
        if (hasMacro) file.fix(call, message, (edit) => edit.insertBefore(call, "CUDA_CHECK(").insertAfter(call, ")"));
        else file.report(call, message, { help: "Define CUDA_CHECK, and run again." });
      });
  },
});
