import {
  codeOf,
  type Diagnostic,
  defineTransform,
  type Place,
  type Project,
  placeOf,
  type Token,
} from "../../src/unstable.ts";
import { HOST_MATH } from "../helpers/host-math-names.ts";
import { localsFor } from "../helpers/locals.ts";
import { deviceOnlyCallee } from "../helpers/places.ts";
import { clangMaySee } from "../helpers/visibility.ts";
import {
  type CompatibilityHeader,
  includeCompatibilityHeader,
  includeForClang,
} from "./helpers/compatibility-header.ts";

const HEADER: CompatibilityHeader = {
  name: "clangify_host_math.h",
  purpose: "min, max and their kin in host code, with nvcc's result types",
  template: "host-math.h",
};

const INTEGER_FUNCTION = /^__(?:vi(?:add|b)?m(?:ax|in)3?_[su](?:32|16x2)(?:_relu)?|nv_bswap(?:16|32|64))$/;

const INTEGER_HEADER: CompatibilityHeader = {
  name: "clangify_host_integers.h",
  purpose: "the DPX functions and byte swaps in host code",
  template: "host-integers.h",
};

/** `using ::min;` in a namespace brings in only the overloads above it. */
function importOf(name: string, { units }: Diagnostic, project: Project): Place | undefined {
  const isInUnit = ({ file }: Place): boolean => units.some((unit) => project.includes.includersOf(file).has(unit));
  return project.declarations
    .othersNamed(name)
    .filter((each) => each.kind === "using" && /^using\s*::\s*\w+\s*;/.test(codeOf(each)))
    .find((each) => isInUnit(each) && clangMaySee(project, each) && !each.file.text.includes(HEADER.name));
}

/** nvcc has one function by each of these names, so code may pass it on. The header's overload would make that ambiguous. */
const SINGLE = ["umin", "umax", "llmin", "llmax", "ullmin", "ullmax"];

function usesAsValue(project: Project): Token[] {
  const names = SINGLE.filter((name) => project.declarations.othersNamed(name).length === 0);
  return project
    .filesWith(names)
    .flatMap(({ tokens }) =>
      tokens.filter(
        (token, index) =>
          names.includes(token.text) &&
          /^(?:[(,=&]|::)$/.test(tokens[index - 1]?.text ?? "") &&
          /^[),;]$/.test(tokens[index + 1]?.text ?? "") &&
          token.file.functionAt(token.start) !== undefined &&
          localsFor(token).length === 0 &&
          clangMaySee(project, token),
      ),
    );
}

export default defineTransform({
  name: "host-math",
  summary: "Supply min, max and the other math that only nvcc has in host code",
  safety: "safe",
  explanation: `nvcc declares \`min\`, \`max\`, \`umin\`, \`llmin\`, \`ullmin\`, their \`max\` forms and \`sincos\` for \`float\` \
on both sides; clang has them on the device alone. The rule writes the host overloads into \`${HEADER.name}\` and \
includes it where clang asks for one, or above a \`using ::min;\`. The DPX functions, such as \`__vimax3_s32\`, and \`__nv_bswap32\` and its kin get \`${INTEGER_HEADER.name}\`.

The calls stay as they are, because \`std::min\` is another function: it refuses mixed types, returns a reference, and \
keeps a NaN that comes first. The overloads have nvcc's result types, compare signed with unsigned as unsigned, and \
drop a NaN. The \`#include\` is for clang alone, so nvcc and g++ build a copy of the file without the header. Code that passes \`umin\` or one of its kin as a value is reported, because an overload would make that ambiguous.

The header goes into the deepest folder that holds all the migrated files, or for a header under \`include/NAME\` into \
that folder. If you move it, later runs use it where it is. Needs \`-p\`.`,
  example: {
    before: "long blocks(long n) { return min(n, 65535L); }\n",
    after: `${includeForClang(HEADER.name)}\nlong blocks(long n) { return min(n, 65535L); }\n`,
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const name = deviceOnlyCallee(diagnostic, context.project);
    const header = HOST_MATH.has(name ?? "") ? HEADER : INTEGER_FUNCTION.test(name ?? "") && INTEGER_HEADER;
    if (!name || !header) return;
    const { project } = context;
    const at = placeOf(project, diagnostic.at);
    const [value] = at && header === HEADER ? project.includes.inSight(project.derive(usesAsValue), at.file) : [];
    if (value)
      return context.report(
        value,
        `clang has no ${name} for host code, and ${HEADER.name} would overload this ${value.text}`,
        {
          severity: "error",
          reason: "used-as-value",
          help: `Pass a lambda that calls ${value.text}, and migrate again.`,
        },
      );
    const neededAt = importOf(name, diagnostic, project);
    includeCompatibilityHeader(header, `clang has no ${name} for host code`, diagnostic, context, neededAt);
  },
});
