import { basename, resolve } from "node:path";
import { expect, test } from "@jest/globals";
import { migrate } from "../../src/index.ts";
import { parseSources } from "../../src/unstable.ts";
import { transforms } from "../../transforms/index.ts";
import { sandbox } from "../support/sandbox.js";

const QUOTE = "#define TEXT(x) #x\n#define QUOTE(x) TEXT(x)\n";

test.each([
  ['#define PART "a.h"\n#include PART\n', ["a.h"]],
  ["#define PART <parts/a.h>\n#define NAME PART\n#include NAME\n", ["a.h"]],
  ['#ifdef FAST\n#define PART "a.h"\n#else\n#define PART "b.h"\n#endif\n#include PART\n', ["a.h", "b.h"]],
  [`${QUOTE}#include QUOTE(FOLDER/b.h)\n`, ["b.h"]],
  [`${QUOTE}#define a c\n#include QUOTE(a.h)\n`, []],
  ["#define TEXT(x) #x\n#define PART(x) TEXT(parts/x.h)\n#include PART(a)\n", ["a.h"]],
  ["#define PART(x) <parts/x.h>\n#define OTHER PART\n#include OTHER(b)\n", ["b.h"]],
  [`${QUOTE}#ifdef FAST\n#define KIND a\n#else\n#define KIND b\n#endif\n#include QUOTE(KIND.h)\n`, ["a.h", "b.h"]],
  [`${QUOTE}#define JOIN(x, y) x##y\n#define KIND b\n#include QUOTE(JOIN(par, ts)/KIND.h)\n`, ["b.h"]],
  [`${QUOTE}#define KIND b\n#include QUOTE(FOLDER/KIND.h)\n`, ["b.h"]],
  [`${QUOTE}#define PART(a) QUOTE(a.h)\n#include PART(KIND)\n`, []],
  ["#define PART PART\n#include PART\n", []],
])("%j reads %j", async (text, expected) => {
  const project = await parseSources({ "main.cu": text, "parts/a.h": "", "parts/b.h": "" });
  const main = project.file(resolve("main.cu"));
  const read = project.files.filter((file) => file !== main && project.includes.includes(main, file));
  expect(read.map(({ path }) => basename(path))).toEqual(expected);
});

test("a file that only a macro names is read, and its uses count", async () => {
  const changed = async (uses) => {
    const { folder } = sandbox({
      "name.h": '#define USES "uses.table"\n',
      "uses.table": uses,
      "main.cu": `#include "name.h"
__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 0;
#endif
}
#include USES
`,
    });
    const { files } = await migrate({ paths: [folder], transforms });
    return files.some(({ before, after }) => before !== after);
  };
  expect(await changed("int first() { return side(); }\n")).toBe(true);
  expect(await changed("int (*pointer)() = side;\n")).toBe(false);
});
