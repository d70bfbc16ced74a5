import { expect, test } from "@jest/globals";
import { RENAME } from "../support/review.js";
import { CLANGIFY, sandbox } from "../support/sandbox.js";

const SOURCE = "void f() {\n  register int a;\n  register int b;\n  register int c;\n}\n";

/** A project whose first changes have these verdicts. */
async function reviewed(verdicts, source = SOURCE) {
  const project = sandbox({ "a.cu": source });
  const { findings } = JSON.parse((await project.clangify("check", ".", "--format", "json")).stdout);
  project.write(
    "marks.json",
    JSON.stringify({ version: 1, marks: verdicts.map((verdict, index) => ({ ...findings[index], verdict })) }),
  );
  return { ...project, apply: () => project.clangify("migrate", ".", "--write", "--review", "marks.json") };
}

test("only accepted changes are made, also after their lines have moved", async () => {
  const project = await reviewed(["rejected", "accepted"]);
  project.write("a.cu", `// new\r\n${SOURCE.replaceAll("\n", "\r\n")}`);
  const { stderr } = await project.apply();
  expect(stderr.match(/refused|has rejected it|has not accepted it/g)).toEqual([
    "has rejected it",
    "has not accepted it",
  ]);
  expect(project.read("a.cu").match(/(?:register )?int \w/g)).toEqual(["register int a", "int b", "register int c"]);
});

test.each([
  ["has changed", (text) => text.replace("int a", "long a")],
  ["has got a twin", (text) => `void g() {\n  register int a;\n}\n${text}`],
])("a mark for a line that %s is refused by name", async (_, change) => {
  const project = await reviewed(["accepted", "accepted"]);
  project.write("a.cu", change(SOURCE));
  const { stderr, code } = await project.apply();
  expect(stderr).toMatch(/a\.cu:2:1: warning: The mark "accepted" is refused.*drop-register/);
  expect(code).toBe(1);
  expect(project.read("a.cu")).toBe(change(SOURCE).replace("register int b", "int b"));
});

test("marks do not pass to a twin line when two functions swap places", async () => {
  const [f, g] = ["f", "g"].map((name) => `void ${name}() {\n  register int a;\n}\n`);
  const project = await reviewed(["accepted", "rejected"], f + g);
  project.write("a.cu", g + f);
  expect((await project.apply()).stderr.match(/is refused/g)).toHaveLength(2);
  expect(project.read("a.cu")).toBe(g + f);
});

test("a file that holds no marks is an error, and nothing is written", async () => {
  const project = await reviewed(["maybe"]);
  expect(await project.apply()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("marks.json is not a file of marks"),
  });
  expect(project.read("a.cu")).toBe(SOURCE);
});

test("what a transform prints stays out of the JSON", async () => {
  const printing = `console.log("loaded"); process.once("exit", () => console.log("done")); ${RENAME.replace("run(file) {", 'run(file) { process.stdout.write("ran");')}`;
  const project = sandbox({ "a.cu": "int old;\n", "rename.mjs": printing });
  const { stdout, stderr } = await project.clangify("migrate", ".", "--format", "json", "--transform", "rename.mjs");
  expect(JSON.parse(stdout).findings).toHaveLength(1);
  expect(stderr).toMatch(/loaded\nran.*done/s);
});

test.each([
  [{ "git/ignore": "b.cu\n" }],
  [{ ".gitconfig": "[core]\nexcludesFile = ~/mine\n", mine: "b.cu\n", "git/ignore": "a.cu\n" }],
])("git's global excludes count: %j", async (settings) => {
  const [home, project] = [sandbox(settings), sandbox({ "a.cu": "", "b.cu": "" })];
  await project.run(["git", "init"]);
  const env = { PATH: process.env.PATH, HOME: home.folder, XDG_CONFIG_HOME: home.folder };
  const { stdout } = await project.run([...CLANGIFY, "check", ".", "--format", "json"], { env });
  expect(JSON.parse(stdout).files.map(({ path }) => path)).toEqual(["a.cu"]);
});
