import { expect, test } from "@jest/globals";
import { fixture, readFixture } from "./support/fixtures.js";
import { sandbox } from "./support/sandbox.js";

const STRICT = ["-Wall", "-Wundef", "-Werror", "-Wno-unused-command-line-argument"];

fixture("split-host-device/conditions", { keeps: ["cuda", "nvcc"], flags: ["-DQUICK=2"] });
fixture("split-host-device/members", { keeps: ["cuda", "nvcc", "g++"] });
fixture("split-host-device/bare", { options: ["--drop-nvcc"], keeps: ["cuda", "g++"], flags: STRICT });
fixture("split-host-device/one-pass-names", { keeps: ["cuda", "nvcc"] });
fixture("split-host-device/definitions-per-pass", { fixes: ["cuda"], keeps: ["nvcc"], flags: ["-DUSE_GPU"] });
fixture("split-host-device/traps", {
  accepts: ["cuda"],
  open: [
    "3 line-number",
    "14 destructor",
    "27 virtual",
    "36 constexpr",
    "44 specialised",
    "55 special-member",
    "65 address-taken",
    "76 wrong-side-call",
    "85 dependent-call",
    "93 one-pass-name",
    "101 directive-in-body",
    "112 hidden-declaration",
    "124 wrong-side-call",
  ],
});
fixture("split-host-device/unparsed", { open: ["1 unparsed"] });

fixture("match-declarations/project", { fixes: ["cuda"], keeps: ["nvcc", "g++"] });
fixture("match-declarations/leave", { accepts: ["cuda"] });

fixture("arch-macro/tests", {
  options: ["--target", "hip"],
  flags: ["-DTUNED"],
  fixes: ["hip"],
  keeps: ["cuda"],
  open: ["30 architecture", "33 cuda-only", "36 cuda-only", "49 cuda-only", "63 cuda-only"],
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte order mark", (text) => `\xef\xbb\xbf${text}`],
  ["tabs", (text) => text.replace(/^( {2})+/gm, (indent) => "\t".repeat(indent.length / 2))],
  ["Latin-1 comments", (text) => text.replaceAll("// host", "// h\xf4te")],
  ["Shift-JIS comments", (text) => text.replaceAll("one instruction", "\x95\x5c\x8e\xa6")],
  ["no last newline", (text) => text.trimEnd()],
])("a file saved with %s gives the same result", async (_, save) => {
  const { files, changed } = readFixture("split-host-device/conditions");
  const project = sandbox({ "a b.cu": save(files["conditions.cu"]) });
  await project.clangify("migrate", "a b.cu", "--write", "--only", "split-host-device");
  expect(project.read("a b.cu")).toBe(save(changed()["conditions.cu"]));
});
