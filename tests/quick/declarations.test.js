import { expect, jest, test } from "@jest/globals";
import { Migration } from "../../src/engine/migration.ts";
import { sandbox } from "../support/sandbox.js";

async function projectOf(files) {
  const { folder } = sandbox(files);
  return (await Migration.open({ paths: [folder], transforms: [] })).workspace.project;
}

test("a list that is handed a macro for its statements is no part of the next declaration", async () => {
  const project = await projectOf({
    "a.cu": `#define FIELDS(X) X(a) X(b)
#define DECLARE(name) extern float name;
#define RESULT(type) type
FIELDS(DECLARE)
inline float f() { return a; }
RESULT(float)
g() { return b; }
`,
  });
  const heads = project.files[0].functions.items.map(({ headTokens }) => headTokens[0].text);
  expect(heads).toEqual(["inline", "RESULT"]);
});

test("matching a function with its declarations does not look at all its namesakes", async () => {
  const lookedAt = async (count) => {
    const project = await projectOf(
      Object.fromEntries(Array.from({ length: count }, (_, index) => [`${index}.cu`, "static void f(int) {}\n"])),
    );
    const inSight = jest.spyOn(project.includes, "inSight");
    for (const each of project.declarations.functionsNamed("f"))
      expect(project.declarations.redeclarationsOf(each).same).toHaveLength(1);
    // Each list is indexed once.
    return [...new Set(inSight.mock.calls.map(([list]) => list))].reduce((sum, { length }) => sum + length, 0);
  };
  expect((await lookedAt(200)) / (await lookedAt(20))).toBeLessThan(15);
});

test.each([
  ["typedef float Lanes __attribute__((vector_size(16)));", ["Lanes"]],
  ["float gain __attribute__((aligned(16))) = 1, bias __align__(8);", ["gain", "bias"]],
  ["#define ALIGN16 __align__(16)\nfloat scale ALIGN16;", ["scale"]],
  ["const int BLOCK_ALIGN = 4, DEVICE = 0;", ["BLOCK_ALIGN", "DEVICE"]],
  ["[[maybe_unused]] int count;", ["count"]],
  ['extern int total asm("sum");', ["total"]],
])("an attribute is not the name that %s declares", async (code, names) => {
  const { files } = await projectOf({ "a.cu": `${code}\n` });
  expect(files[0].outline.others.flatMap((each) => each.names)).toEqual(names);
});
