import { afterAll, afterEach, beforeAll, describe, expect, test } from "@jest/globals";
import { BROWSERS, openPage } from "./support/browser.js";
import { build } from "./support/build.js";
import { MARK, RENAME } from "./support/review.js";
import { sandbox } from "./support/sandbox.js";

const MARKUP = '</script><img src="x.png"><!-- &';
const RULES = ["--transform=mark.mjs", "--transform=rename.mjs"];
const FILES = {
  "a.cu": `#include "lib/b.h"\r\n/* caf\xc3\xa9\r\n${MARKUP} */\r\nint f() { return old + 1; }`,
  "lib/b.h": "int f();\n",
  "lib/<b>c.h": "int a = manual;\nint b = remark;\n",
  "lib/binary.h": "\0",
  "mark.mjs": MARK,
  "rename.mjs": RENAME.replace("lexical", `explanation: 'Why \`old\` goes. ${MARKUP} ![x](x.png)', lexical`)
    .replace('"a remark"', `'${MARKUP}'`)
    .replace("old is renamed", "`old` is renamed"),
};
const FILE_NAMES = "[role=treeitem]:not([aria-expanded]) .name";

const small = sandbox(FILES);
const large = sandbox({
  "a.cu": Array.from({ length: 5000 }, (_, index) => `int a${index} = old;\n`).join(""),
  ...Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`more/${100 + index}.cu`, "manual;"])),
  "rename.mjs": RENAME,
});
const guided = build({
  "fine.cu": "__host__ __device__ int side() {\n#ifdef __CUDA_ARCH__\n  return 1;\n#else\n  return 0;\n#endif\n}\n",
  "alone.cu": "int a() { return lacking; }\n",
  "bad.h": "int b = unknown;\n",
  "one.cu": '#include "bad.h"\n',
  "two.cu": '#include "bad.h"\n',
});
const compared = build({ "a.cu": "__global__ void scale(float* p) {\n#ifdef __NVCC__\n  *p *= 2;\n#endif\n}\n" });

beforeAll(async () => {
  await small.clangify("check", ".", "--report", "report.html", ...RULES);
  await large.clangify("check", ".", "--report", "report.html", RULES[1]);
  compared.write(
    "result.json",
    (await compared.clangify("compare", "-p", ".", "--format", "json", "--report", "report.html")).stdout,
  );
  await guided.clangify(
    "migrate",
    ".",
    "-p",
    ".",
    "--report",
    "report.html",
    "--comparison",
    compared.path("result.json"),
  );
});

describe.each(Object.keys(BROWSERS))("in %s", (name) => {
  let browser;
  const opened = [];
  async function open(project, hash, width) {
    opened.push(await openPage(browser, project.path("report.html"), hash, width));
    return opened.at(-1);
  }
  beforeAll(async () => {
    browser = await BROWSERS[name]();
  });
  afterEach(async () => {
    const all = opened.splice(0);
    for (const { page } of all) await page.close();
    expect(all.flatMap(({ trouble }) => trouble)).toEqual([]);
  });
  afterAll(() => browser?.close());

  test("a diff is highlighted side by side, and in one column in a narrow window", async () => {
    const { texts, box } = await open(small, "#file=a.cu");
    expect(await texts(".row:has(.added) code")).toEqual([
      "int f() { return old + 1; }",
      "__device__ int f() { return fresh + 1; }",
    ]);
    expect((await texts(".added .x")).join("|")).toBe("__device__| |fresh");
    expect(await texts(".row > :nth-child(2) .c")).toEqual(["/* caf\u00e9", `${MARKUP} */`]);
    expect(await texts(".message code")).toEqual(["old"]);
    expect((await box("code.added")).y).toBe((await box("code.removed")).y);
    for (const width of [640, 840]) {
      const narrow = await open(small, "#file=a.cu", width);
      const [old, fresh] = [await narrow.box("code.removed"), await narrow.box("code.added")];
      expect(fresh.y).toBeGreaterThanOrEqual(old.bottom);
      expect(fresh.width).toBeGreaterThan(0.85 * width);
    }
  });

  test("a change is shown with all its files, whichever the search names", async () => {
    const { texts, search, click } = await open(small);
    await search("b.h");
    expect(await texts(FILE_NAMES)).toEqual(["a.cu", "b.h"]);
    expect(await texts(".path, .finding .message, .others a")).toEqual(["lib/b.h", "Mark f", "a.cu:4"]);
    expect(await texts("[aria-selected=true] .badge")).toEqual(["1"]);
    await click(".others a");
    expect(await texts(".path, :focus .others a")).toEqual(["a.cu", "lib/b.h:1"]);
  });

  test("a filter labels the other changes in its lines, and can be cleared", async () => {
    const { texts, click, choose } = await open(small);
    await click('.chart a[href="#rule=mark-device"]');
    expect(await texts(".finding:not(.outside) .rule")).toEqual(["mark-device"]);
    expect(await texts(".outside .tag, .outside .rule")).toEqual(["outside the filter", "rename-old"]);
    expect(await texts(".title .tag")).toEqual(["with changes outside the filter: rename-old"]);
    await choose("Status", "remaining");
    expect(await texts("main")).toEqual(["Nothing matches the filters."]);
    await click(".clear");
    expect(await texts(FILE_NAMES)).toEqual(["a.cu", "<b>c.h", "b.h", "binary.h"]);
  });

  test("the search knows places, rules and help", async () => {
    const { texts, search } = await open(small);
    for (const [words, message] of [
      ["c.h:1", "manual needs a person"],
      ["./lib/<b>c.h:1:1", "manual needs a person"],
      ["mark-dev", "Mark f"],
      ["HAND do", "manual needs a person"],
    ]) {
      await search(words);
      expect(await texts(".finding:not(.outside) .message")).toEqual([message]);
    }
  });

  test("the address holds the view, for another window and for the way back", async () => {
    const first = await open(small);
    const state = async ({ texts, page }) => [
      await texts(".path, .reason p, .matches"),
      await page.$$eval("input, select", (all) => all.map(({ value }) => value)),
    ];
    await first.choose("Rule", "rename-old");
    await first.search("lib");
    await first.click(".finding.note .message");
    const view = await state(first);
    expect(view).toEqual([
      ["2 of 2 findings in 1 file", "lib/<b>c.h", `rename-old ${MARKUP}`],
      ["lib", "rename-old", ""],
    ]);
    expect(await state(await open(small, await first.hash()))).toEqual(view);
    await first.page.bringToFront();
    await first.click(".clear");
    await first.back();
    expect(await state(first)).toEqual(view);
    await first.back();
    await first.back();
    expect(await first.hash()).toBe("#rule=rename-old");
  });

  test("the keys work after a menu, and a rule's markup stays text", async () => {
    const { texts, press, choose, hash } = await open(small);
    await choose("Rule", "rename-old");
    await press("j", "j", "j");
    expect(await texts(".matches, .path, :focus .message")).toEqual([
      "3 of 3 findings in 2 files",
      "lib/<b>c.h",
      MARKUP,
    ]);
    await choose("Status", "");
    await press("n", "p", "e");
    expect((await texts("dialog[open]"))[0]).toContain(`Why old goes. ${MARKUP}`);
    expect(await texts("img, nav b")).toEqual([]);
    expect(await hash()).toBe("#rule=rename-old&file=a.cu");
    await press("Escape", "j", "j", "k");
    expect(await texts(".path, :focus .message")).toEqual(["a.cu", "old is renamed"]);
    await press("/", "Tab", "Tab", "Tab", "Tab", "Tab", "End", "Enter");
    expect(await texts(".path")).toEqual(["lib/<b>c.h"]);
  });

  test("it says what ran, on what, and whether it wrote", async () => {
    const project = sandbox(
      Object.fromEntries(
        Object.entries(FILES).map(([path, text]) => [path.endsWith(".mjs") ? path : `app/${path}`, text]),
      ),
    );
    for (const [words, outcome, word] of [
      [["check"], "Check: no source was written", "proposed"],
      [["migrate"], "Dry run: no source was written", "proposed"],
      [["migrate", "--write"], "The changes were written", "written"],
    ]) {
      const args = [...words, "app", "--target=hip", "--report=report.html", ...RULES];
      await project.clangify(...args);
      const { texts } = await open(project, "#file=app/lib/b.h");
      expect(await texts("h1, .outcome, .command, .finding .badge")).toEqual([
        "app to clang, HIP",
        outcome,
        `clangify ${args.join(" ")}`,
        word,
      ]);
    }
  });

  test("the overview opens with the units, the most blocking finding, the style and the comparison", async () => {
    const { texts, click } = await open(guided);
    expect(await texts(".answer")).toEqual([
      "With the changes, clang compiles 1 of 4 units.",
      "2 findings, the most blocking first.",
      "1 change proposed, in 1 file of 5. None is marked unsafe.",
    ]);
    expect(await texts(".open a")).toEqual(["bad.h:1", "alone.cu:1"]);
    expect(await texts(".chart:not(.kernels) [scope=row]")).toEqual(["clang", "split-host-device"]);
    expect((await texts(".warning"))[0]).toContain("Out of date");
    await click('a[href="#status=style"]');
    expect(await texts(".path")).toEqual(["fine.cu"]);
  });

  test("a comparison has a bar for each compiler", async () => {
    const { texts, box } = await open(compared);
    expect(await texts("li")).toEqual(["__NVCC__: a.cu:2 (host, device)"]);
    expect(await texts(".kernels code, .kernels [scope=row]")).toEqual(["scale(float*)", "nvcc", "clang"]);
    expect((await box(".kernels .nvcc")).width).toBeGreaterThan((await box(".kernels .clang")).width);
  });

  test("marks outlast a reload, and their export makes the accepted changes alone", async () => {
    const { page, texts, press, click } = await open(small, "#file=a.cu");
    await press("j", "a");
    await click(".finding:not(:focus) [data-verdict=rejected]");
    await page.reload();
    expect(await texts(".progress, .finding [aria-pressed=true]")).toEqual([
      "1 accepted, 1 rejected, 0 not yet seen",
      "Accept",
      "Reject",
    ]);
    await page.evaluate(() => {
      URL.createObjectURL = (blob) => {
        globalThis.exported = blob.text();
        return "#";
      };
      HTMLAnchorElement.prototype.click = () => {};
    });
    await click(".export");
    const copy = sandbox({ ...FILES, "marks.json": await page.evaluate(() => globalThis.exported) });
    await page.evaluate(() => localStorage.clear());
    await copy.clangify("migrate", ".", "--write", "--review", "marks.json", ...RULES);
    expect(copy.read("a.cu")).toBe(FILES["a.cu"].replace("int f", "__device__ int f"));
    expect(copy.read("lib/b.h")).toBe("__device__ int f();\n");
  });

  test("a key marks the card with the focus, and nothing from a menu", async () => {
    const { page, texts, press } = await open(small, "#rule=mark-device&file=a.cu");
    await press("j");
    await page.focus(".outside .rule");
    await press("r");
    await page.focus("[aria-label=Rule]");
    await press("a");
    expect(await texts(".finding:has([aria-pressed=true]) .rule, .progress")).toEqual([
      "0 accepted, 1 rejected, 1 not yet seen",
      "rename-old",
    ]);
    await page.evaluate(() => localStorage.clear());
  });

  test("accepting the rest keeps what another tab has rejected", async () => {
    const [first, second] = [await open(small), await open(small, "#file=a.cu")];
    await second.press("j", "r");
    await first.page.bringToFront();
    await first.page.waitForFunction(() => document.querySelector(".progress").textContent.includes("1 rejected"));
    await first.click(".accept-shown");
    expect(await first.texts(".progress")).toEqual(["1 accepted, 1 rejected, 0 not yet seen"]);
    await first.page.evaluate(() => localStorage.clear());
  });

  test("every view passes the accessibility check", async () => {
    for (const view of [
      [guided],
      [compared],
      [small, "#rule=mark-device&file=a.cu&finding=0"],
      [small, "#file=a.cu", 700],
    ])
      expect(await (await open(...view)).violations()).toEqual([]);
  });

  test("of 5,000 findings only those near the screen are drawn, and the chosen one's reason stays in sight", async () => {
    const { page, texts, press, box, search } = await open(large);
    expect(await texts(".matches")).toEqual(["5,200 findings in 201 files"]);
    await press("n", "n", "j", "k");
    expect(await texts(":focus .where")).toEqual(["5000:13"]);
    await page.$eval("main", (main) => main.scrollTo(0, main.scrollHeight / 2));
    await page.waitForFunction(() => /int a2[45]\d\d = fresh/.test(document.querySelector("main").textContent));
    expect((await box(".reason")).top).toBeGreaterThan((await box("main")).top);
    expect(await texts(".reason p")).toEqual(["rename-old old is renamed"]);
    expect((await texts(".finding")).length).toBeLessThan(500);
    await search("more/");
    expect(await texts(".matches")).toEqual(["200 findings in 200 files"]);
    expect((await texts("[role=treeitem]")).length).toBeLessThan(50);
  });
});
