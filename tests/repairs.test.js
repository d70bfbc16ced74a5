import { expect, test } from "@jest/globals";
import { COMMANDS, CUDA } from "./support/compilers.js";
import { readFixture } from "./support/fixtures.js";
import { sandbox } from "./support/sandbox.js";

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

test("the supplied atomics have nvcc's operations, orders and scopes", async () => {
  const [nvcc, clang] = await Promise.all(
    ["nvcc", "cuda"].map((compiler) => {
      const device = compiler === "nvcc" ? ["-ptx"] : ["--offload-device-only", "-O2", "-S"];
      return sandbox(migrated("missing-atomic/orders")).run([
        ...COMMANDS[compiler],
        "-std=c++17",
        ...device,
        "orders.cu",
        "-o",
        "/dev/stdout",
      ]);
    }),
  );
  const accesses = ({ stdout }) =>
    stdout.match(/\b(?:atom|fence|ld|st)\.[\w.]*\b(?:cta|gpu|sys)\b[\w.]*/g).map((opcode) =>
      opcode
        .replace(/\.global|(?<=\.)[bu](?=\d)/g, "")
        .split(".")
        .sort()
        .join(" "),
    );
  expect(accesses(nvcc).length).toBeGreaterThan(7);
  expect(accesses(clang)).toEqual(accesses(nvcc));
});
