import { chevronsAt, defineTransform, type Project, splitAtCommas, type Token } from "../../src/unstable.ts";
import { localsNamed } from "../helpers/locals.ts";
import { isDisabled, tokenRuns } from "../helpers/token-runs.ts";

/** Whether some variable, parameter, function or type of the project may hide CUDA's `dim3`. */
function hasOwnDim3({ files, declarations }: Project): boolean {
  return (
    declarations.classesNamed("dim3").length + declarations.othersNamed("dim3").length > 0 ||
    declarations.functionsNamed("dim3").length > 0 ||
    files.some((file) => file.text.includes("dim3") && /(?:\w\s+|[,*&[]\s*)dim3\s*[,;=)[\]]/.test(file.code))
  );
}

function hasLocalDim3({ file, start }: Token): boolean {
  const owner = file.functionAt(start);
  return owner !== undefined && localsNamed(file.tokensIn({ start: owner.start, end: start }), "dim3").length > 0;
}

export default defineTransform({
  name: "braced-launch",
  summary: "Write dim3 before a braced grid or block in a launch",
  safety: "safe",
  explanation:
    "nvcc takes a bare braced list between the chevrons of a launch. clang needs an expression there. A launch in a macro with a parameter named `dim3` is reported.",
  example: {
    before: "__global__ void blur() {}\nvoid run() { blur<<<2, {8, 4}>>>(); }\n",
    after: "__global__ void blur() {}\nvoid run() { blur<<<2, dim3{8, 4}>>>(); }\n",
  },
  targets: ["cuda", "hip"],
  triggers: ["<<<"],
  lexical: true,
  run(file) {
    for (const tokens of tokenRuns(file.source, /<<<[^;]*\{/))
      tokens.forEach((token, index) => {
        const chevrons = token.text[0] === "<" && chevronsAt(tokens, index);
        if (!chevrons || isDisabled(token)) return;
        for (const [first] of splitAtCommas(tokens.slice(chevrons.configuration, chevrons.last - 2)).slice(0, 2))
          if (first?.text === "{") {
            const gap = file.text[first.start - 1] === "<" ? " " : "";
            const type = file.project.derive(hasOwnDim3) || hasLocalDim3(first) ? `${gap}::dim3` : "dim3";
            const message = "clang needs dim3 before these braces";
            if (/^#\s*define\s+\w+\([^)]*\bdim3\b/.test(file.source.directiveAt(first.start)?.text.trimStart() ?? ""))
              file.report(first, `${message}, but the macro has a parameter of that name`, {
                severity: "error",
                reason: "namesake",
                help: "Give the parameter another name, and migrate again.",
              });
            else file.fix(first, message, (edit) => edit.insertBefore(first, type));
          }
      });
  },
});
