import { defineTransform, textOf } from "../../src/unstable.ts";
import { COUNTERPARTS, GLOBAL_COUNTERPARTS } from "./helpers/counterparts.ts";
import { LIBRARY_TRIGGERS, unportedUses } from "./helpers/library-uses.ts";

export default defineTransform({
  name: "hcc-runtime",
  summary: "Report each use of HC's runtime, with its counterpart in HIP",
  safety: "report-only",
  explanation: `\`array_view\`, \`parallel_for_each\`, \`accelerator_view\` and the rest of HC's and C++ AMP's runtime decide when memory moves and where a kernel runs. HIP leaves those decisions to the program, so each use is reported and none is changed.`,
  example: {
    before: "#include <hc.hpp>\nvoid wait(hc::accelerator_view& view) { view.wait(); }\n",
    options: ["--target", "hip"],
  },
  targets: ["hip"],
  triggers: LIBRARY_TRIGGERS,
  lexical: true,
  runProject(context) {
    for (const use of context.project.derive(unportedUses)) {
      if (!context.canEdit(use.file)) continue;
      const counterpart = COUNTERPARTS.get(use.name) ?? GLOBAL_COUNTERPARTS.get(use.name);
      context.report(use, `${textOf(use)} is part of HC, which clang lacks`, {
        severity: "error",
        reason: "hc-runtime",
        help: counterpart ? `Use ${counterpart}.` : "HIP has no exact counterpart: write it with HIP's own functions.",
      });
    }
  },
});
