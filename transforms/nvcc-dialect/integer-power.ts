import { defineTransform, isKind } from "../../src/unstable.ts";
import { writtenAt } from "../helpers/places.ts";

export default defineTransform({
  name: "integer-power",
  summary: "Note where clang's device code takes a float to an int power with less precision",
  safety: "safe",
  explanation: `Since C++11, \`pow\` of a \`float\` and an \`int\` is computed as a \`double\`, and nvcc does so. clang's device code multiplies in \`float\`, which is faster. The last bits can differ, and \`pow(x, 2)\` is infinite from about 1.8e19 on.

The rule leaves a note and changes nothing, since only you know which of the two is wanted. \`pow(x, 2.0)\` has nvcc's value with both compilers, and \`x * x\` has clang's. Needs \`-p\`.`,
  example: {
    before: "__global__ void square(float* p) { *p = pow(*p, 2); }\n",
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const place = isKind(diagnostic, "power-as-float") && writtenAt(context.project, diagnostic);
    if (place)
      context.report(place, "On the device, this pow is a double with nvcc and a float with clang", {
        severity: "note",
        reason: "precision",
        help: "To keep nvcc's value, make the exponent a double.",
      });
  },
});
