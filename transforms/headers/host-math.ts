import { defineTransform, type Project, type Token } from "../../src/unstable.ts";
import {
  type CompatibilityHeader,
  includeCompatibilityHeader,
  includeForClang,
} from "../helpers/compatibility-header.ts";
import { HOST_MATH } from "../helpers/host-math-names.ts";
import { deviceOnlyCallee } from "../helpers/places.ts";
import { narrowOverloads } from "./helpers/narrow-overloads.ts";
import { includeOverloads, usesAsValue } from "./helpers/uses-as-value.ts";

const HEADER: CompatibilityHeader = {
  name: "clangify_host_math.h",
  purpose: "min, max and sincos in host code, with nvcc's result types",
  template: "host-math.h",
};

/** nvcc has one function by each of these names, so code may pass it on. An overload would make that ambiguous. */
const SINGLE = ["umin", "umax", "llmin", "llmax", "ullmin", "ullmax"];

const SINGLE_HEADER: CompatibilityHeader = {
  name: "clangify_host_umin.h",
  purpose: "umin, llmin, ullmin and their max forms in host code",
  template: "host-umin.h",
};

const INTEGER_FUNCTION = /^__(?:vi(?:add|b)?m(?:ax|in)3?_[su](?:32|16x2)(?:_relu)?|nv_bswap(?:16|32|64))$/;

const INTEGER_HEADER: CompatibilityHeader = {
  name: "clangify_host_integers.h",
  purpose: "the DPX functions and byte swaps in host code",
  template: "host-integers.h",
};

function headerFor(name: string): CompatibilityHeader | undefined {
  if (SINGLE.includes(name)) return SINGLE_HEADER;
  if (HOST_MATH.has(name)) return HEADER;
  return INTEGER_FUNCTION.test(name) ? INTEGER_HEADER : undefined;
}

const singlesAsValues = (project: Project): Token[] => usesAsValue(SINGLE, project);

export default defineTransform({
  name: "host-math",
  summary: "Supply min, max and the other math that only nvcc has in host code",
  safety: "safe",
  explanation: `nvcc declares \`min\`, \`max\`, \`umin\`, \`llmin\`, \`ullmin\`, their \`max\` forms and \`sincos\` for \`float\` \
on both sides; clang has them on the device alone. The rule writes the host overloads into \`${HEADER.name}\` and \
includes it where clang asks for one, above a \`using ::min;\`, and above an overload of yours, global or brought in by a \`using\`, that would take those calls in silence, such as \`max(__half, __half)\` or \`min(short, short)\`. \`umin\` and its kin get \`${SINGLE_HEADER.name}\`. The DPX functions, such as \`__vimax3_s32\`, and \`__nv_bswap32\` and its kin get \`${INTEGER_HEADER.name}\`.

The calls stay as they are, because \`std::min\` is another function: it refuses mixed types, returns a reference, and \
keeps a NaN that comes first. The overloads have nvcc's result types, compare signed with unsigned as unsigned, and \
drop a NaN, also beside a \`using std::min\`, as under nvcc. The \`#include\` is for clang alone, so nvcc and g++ build a copy of the file without the header. If host code calls \`umin\` or one of its kin, and some code or macro passes one as a value, that is reported, because an overload would make that ambiguous.

The header goes into the deepest folder that holds all the migrated files, or for a header under \`include/NAME\` into \
that folder. If you move it, later runs use it where it is. A file is reported if a symbolic link to it would not find the header by the same path. Needs \`-p\`.`,
  example: {
    before: "long blocks(long n) { return min(n, 65535L); }\n",
    after: `${includeForClang(HEADER.name)}\nlong blocks(long n) { return min(n, 65535L); }\n`,
    options: ["-p", "."],
  },
  targets: ["cuda"],
  runProject(context) {
    const { project, options } = context;
    if (!options.relocatable) return;
    for (const { name, namePlace, file } of narrowOverloads(project)) {
      const units = [...project.includes.includersOf(file)].filter((path) => options.relocatable?.has(path));
      const message = `With clang, this ${name} would take the host's calls of nvcc's`;
      if (units.length > 0 && context.canEdit(file))
        includeCompatibilityHeader(HEADER, namePlace, message, { units }, context);
    }
  },
  repair(diagnostic, context) {
    const name = deviceOnlyCallee(diagnostic, context.project);
    const header = name && headerFor(name);
    if (!name || !header) return;
    const values = header === SINGLE_HEADER ? context.project.derive(singlesAsValues) : [];
    includeOverloads({ header, values }, name, `clang has no ${name} for host code`, diagnostic, context);
  },
});
