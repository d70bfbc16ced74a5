import { asKind, defineTransform, placeOf } from "../../src/unstable.ts";
import {
  type CompatibilityHeader,
  includeCompatibilityHeader,
  includeForClang,
} from "../helpers/compatibility-header.ts";
import { unknownName } from "../helpers/places.ts";

const BUILTIN =
  /^(?:__nv_atomic_[a-z_]+|__NV_ATOMIC_(?:RELAXED|CONSUME|ACQUIRE|RELEASE|ACQ_REL|SEQ_CST)|__NV_THREAD_SCOPE_[A-Z]+)$/;
const WIDE = /^atomic(?:CAS|Exch)(?:_block|_system)?$/;

const HEADER: CompatibilityHeader = {
  name: "clangify_atomics.h",
  purpose: "the __nv_atomic builtins, and atomics on 16 bytes",
  template: "atomics.h",
};

const UNSIGNED: CompatibilityHeader = {
  name: "clangify_unsigned_atomics.h",
  purpose: "atomicMin and atomicMax for a block or the system that compare unsigned values as such",
  template: "unsigned-atomics.h",
};

export default defineTransform({
  name: "missing-atomic",
  summary: "Supply the atomics that clang lacks or gets wrong",
  safety: "safe",
  explanation: `nvcc has had the \`__nv_atomic_*\` builtins since CUDA 12.8, and \`atomicCAS\` and \`atomicExch\` for any trivially copyable type with a size and an alignment of 16 bytes on sm_90. The rule writes them into \`${HEADER.name}\`, with the instructions and scopes that nvcc uses, and includes it where clang asks for one. A fence or a compare-and-exchange may get a stronger memory order than nvcc gives it. It is placed as that of \`host-math\` is.

The builtins need sm_70 here. Their forms for 16 bytes or for a class without a default constructor, and \`min\` and \`max\` of floating-point numbers, are not supplied.

clang's \`atomicMin_block\`, \`atomicMax_block\` and their \`_system\` forms compare unsigned values as signed ones, and give no error. Where the project calls one, the rule includes \`${UNSIGNED.name}\`, which has them right. A call that only a test in a signature leads to is not found. Needs \`-p\`.`,
  example: {
    before: "__global__ void count(int* n) { __nv_atomic_add(n, 1, __NV_ATOMIC_RELAXED); }\n",
    after: `${includeForClang(HEADER.name)}\n__global__ void count(int* n) { __nv_atomic_add(n, 1, __NV_ATOMIC_RELAXED); }\n`,
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const unknown = unknownName(diagnostic) ?? "";
    const unmatched = asKind(diagnostic, "no-overload")?.name ?? "";
    const hasOwn = diagnostic.notes.some(({ at }) => placeOf(context.project, at)?.file.path.endsWith(HEADER.name));
    const name = BUILTIN.test(unknown) ? unknown : WIDE.test(unmatched) && !hasOwn ? unmatched : undefined;
    if (name) includeCompatibilityHeader(HEADER, name, `clang's headers lack this ${name}`, diagnostic, context);
    const signed = asKind(diagnostic, "unsigned-as-signed")?.name;
    if (signed)
      includeCompatibilityHeader(
        UNSIGNED,
        signed,
        `clang has no ${signed} that compares unsigned values as such`,
        diagnostic,
        context,
      );
  },
});
