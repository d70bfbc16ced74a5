import { describe, expect, test } from "@jest/globals";
import { COMMANDS, CUDA } from "./support/compilers.js";
import { fixture, readFixture } from "./support/fixtures.js";
import { sandbox } from "./support/sandbox.js";

// That clang refuses the input needs no compiler run of its own: a repair happens only on clang's error.
const repairs = (name, checks = {}) => fixture(name, { guided: true, ...checks });

// These share fixtures, since each compiler run costs the same however little it compiles.
const SMALL_REPAIRS = [
  "pointer-comparison",
  "pointer-truncation",
  "void-arithmetic",
  "case-scope",
  "builtin-variable",
  "internal-header",
  "toolkit-version-value",
];

describe("what nvcc accepts compiles with clang, and nvcc's code stays the same", () => {
  repairs("host-math/overloads", { keeps: ["nvcc"] });
  repairs("host-math/placement");
  repairs("missing-intrinsic/all", { keeps: ["nvcc"] });
  repairs("missing-include/free-with-nvcc", { keeps: ["nvcc", "g++"] });
  repairs("narrowing/casts", { keeps: ["nvcc"] });
  repairs("small-repairs/fixed", { rules: SMALL_REPAIRS, keeps: ["nvcc"] });
  repairs("variable-length-array/initialisers");
  repairs("device-pass-body/class-for-each-pass", { rules: ["infer-device", "device-pass-body"], keeps: ["nvcc"] });
  repairs("unused-template/broken", {
    rules: ["unused-template", "dependent-keyword"],
    keeps: ["nvcc"],
    open: ["3 broken-template", "14 broken-template"],
  });
});

describe("what older compilers accepted compiles with clang and nvcc", () => {
  repairs("dependent-keyword/missing-and-needless", { accepts: ["nvcc"] });
  repairs("dependent-base/members", { accepts: ["nvcc"] });
  repairs("declare-before-use/later-functions", { accepts: ["nvcc"] });
  repairs("missing-include/standard-library", { accepts: ["nvcc"] });
  repairs("clang-fix-it/listed", { accepts: ["nvcc"] });
});

describe("what takes a person is left and reported", () => {
  repairs("declare-before-use/left", { open: ["2 declared-later", "2 declared-later"] });
  repairs("narrowing/left", { open: ["4 dependent-type", "7 no-single-value", "8 no-single-value"] });
  repairs("variable-length-array/left", { open: ["4 not-plain-data", "5 not-plain-data"] });
  repairs("small-repairs/left", {
    rules: [...SMALL_REPAIRS, "nvcc-leniency"],
    open: [
      "2 unclear-intent",
      "5 unclear-operand",
      "8 unclear-operand",
      "12 used-later",
      "17 return-mismatch",
      "19 extern-shared",
      "20 nvcc-builtin",
      "20 nvcc-builtin",
      "23 not-constant",
    ],
  });
  fixture("managed-variable/declarations", { open: ["1 no-managed-variables"] });
  repairs("clang-fix-it/guess", { open: ["2 undeclared"] });
  repairs("unused-template/used", { open: ["1 undeclared"] });
});

/** Builds a unit into a program and runs it. It calls nothing that needs a GPU. */
async function outputOf(files, compiler, unit) {
  const project = sandbox(files);
  const libraries = [`-L${CUDA}/targets/x86_64-linux/lib`, "-lcudart_static", "-ldl", "-lrt", "-lpthread"];
  const built = await project.run([...COMMANDS[compiler], "-std=c++17", "-w", unit, "-o", "program", ...libraries]);
  expect(built.stderr).toBe("");
  return project.run(["./program"]);
}

function migrated(name) {
  const { files, changed } = readFixture(name);
  return { ...files, ...changed() };
}

test("min and max on the host have nvcc's types and values", async () => {
  const expected = await outputOf(readFixture("host-math/overloads").files, "nvcc", "src/main.cu");
  expect(expected.stdout).toContain("min(a, b): f 2.500000");
  expect(await outputOf(migrated("host-math/overloads"), "cuda", "src/main.cu")).toEqual(expected);
});

test("arrays of variable length hold the values of their initialisers", async () => {
  const { code } = await outputOf(migrated("variable-length-array/initialisers"), "cuda", "initialisers.cu");
  expect(code).toBe(0);
});
