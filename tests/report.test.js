import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { chromium } from "playwright-core";
import { MARK, RENAME } from "./support/review.js";
import { sandbox } from "./support/sandbox.js";

let browser;
beforeAll(async () => {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
});
afterAll(() => browser?.close());

/** `trouble` collects the page's errors, and its requests for anything but itself. */
async function openReport(files, ...transforms) {
  const project = sandbox({ ...files, ...Object.fromEntries(transforms.map((text, index) => [`${index}.mjs`, text])) });
  await project.clangify(
    "check",
    ".",
    "--report",
    "report.html",
    ...transforms.map((_, index) => `--transform=${index}.mjs`),
  );
  const page = await browser.newPage();
  const url = pathToFileURL(project.path("report.html")).href;
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => request.url() !== url && trouble.push(request.url()));
  await page.goto(url);
  const texts = (selector) => page.locator(selector).allTextContents();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  return { page, trouble, texts, press };
}

describe("a small report", () => {
  const MARKUP = '</script><img src="x.png"><!-- &';
  const files = {
    "a.cu": `#include "lib/b.h"\r\n/* caf\xc3\xa9\r\n${MARKUP} */\r\nint f() { return old + 1; }`,
    "lib/b.h": "int f();\n",
    "lib/<b>c.h": "int a = manual;\nint b = remark;\n",
    "lib/binary.h": "\0",
  };
  const explained = RENAME.replace(
    "lexical",
    `explanation: 'Why \`old\` goes. ${MARKUP} ![x](x.png)', lexical`,
  ).replace('"a remark"', `'${MARKUP}'`);
  let report;
  beforeAll(async () => {
    report = await openReport(files, MARK, explained);
  });
  afterAll(() => expect(report.trouble).toEqual([]));

  test("shows highlighted text side by side, a tree and a chart", async () => {
    const { page, texts } = report;
    expect(await texts(".row:has(.added) code")).toEqual([
      "int f() { return old + 1; }",
      "__device__ int f() { return fresh + 1; }",
    ]);
    expect((await texts(".added .x")).join("|")).toBe("__device__| |fresh");
    expect(await texts(".added .k")).toEqual(["__device__", "int", "return"]);
    expect(await texts(".row > :nth-child(2) .c")).toEqual(["/* caf\u00e9", `${MARKUP} */`]);
    const [left, right] = await Promise.all(
      ["removed", "added"].map((side) => page.locator(`code.${side}`).boundingBox()),
    );
    expect(right.y).toBe(left.y);
    expect(right.x).toBeGreaterThanOrEqual(left.x + left.width);
    expect(await texts("[role=treeitem] .name")).toEqual(["a.cu", "lib", "<b>c.h", "b.h", "binary.h"]);
    expect(await page.locator(".chart button").evaluateAll((bars) => bars.map((bar) => bar.ariaLabel))).toEqual([
      "rename-old: 1 fixed, 1 remaining, 1 notes",
      "mark-device: 1 fixed, 0 remaining, 0 notes",
      "skipped-file: 0 fixed, 1 remaining, 0 notes",
    ]);
  });

  test("filters by rule, status and text", async () => {
    const { page, texts } = report;
    const shown = () => texts("[role=treeitem]:not([aria-expanded]) .name");
    await page.reload();
    await page.getByRole("button", { name: /^mark-device:/ }).click();
    expect(await shown()).toEqual(["a.cu", "b.h"]);
    await page.getByLabel("Status").selectOption("remaining");
    expect(await texts("main")).toEqual(["Nothing matches the filters."]);
    await page.getByRole("combobox", { name: "Rule" }).selectOption("");
    expect(await shown()).toEqual(["<b>c.h", "binary.h"]);
    expect(await texts(".message")).toEqual(["manual needs a person"]);
    await page.getByLabel("Search").fill("nul bytes");
    expect(await texts(".matches, .path")).toEqual(["1 finding in 1 file", "lib/binary.h"]);
  });

  test("works from the keyboard, and shows a rule's markup as text", async () => {
    const { page, texts, press } = report;
    await page.reload();
    await press("j", "j", "j", "j");
    expect(await texts(".path, :focus .message")).toEqual(["lib/<b>c.h", MARKUP]);
    await press("e");
    expect((await texts("dialog[open]"))[0]).toContain(`Why old goes. ${MARKUP}`);
    expect(await page.locator("img, b").count()).toBe(0);
    await press("Escape", "k", "k");
    expect(await texts(".path, :focus .message")).toEqual(["a.cu", "old is renamed"]);
    await press("n", "n", "p");
    expect(await texts(".path")).toEqual(["lib/<b>c.h"]);

    await press("/", "Tab", "Tab", "Tab", "ArrowDown", "Enter");
    expect(await texts(".path")).toEqual(["lib/b.h"]);
    await press("ArrowLeft", "ArrowLeft");
    expect(await texts("[role=treeitem]:visible .name")).toEqual(["a.cu", "lib"]);
  });
});

test("of 5,000 findings only those near the screen are drawn, and all can be reached", async () => {
  const source = Array.from({ length: 5000 }, (_, index) => `int a${index} = old;\n`).join("");
  const others = Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`more/${100 + index}.cu`, "manual;"]));
  const { page, texts, press, trouble } = await openReport({ "a.cu": source, ...others }, RENAME);
  expect(await texts(".matches")).toEqual(["5,200 findings in 201 files"]);
  await press("n", "j", "k");
  expect(await texts(":focus .where")).toEqual(["5000:13"]);
  await page.locator("main").evaluate((main) => main.scrollTo(0, main.scrollHeight / 2));
  await page
    .getByText(/^int a2[45]\d\d = fresh;$/)
    .first()
    .waitFor();
  expect(await page.locator(".finding").count()).toBeLessThan(500);
  await page.getByRole("tree").focus();
  await press("End", "Enter");
  expect(await texts(".path, [aria-selected=true] .name")).toEqual(["299.cu", "more/299.cu"]);
  expect(await page.getByRole("treeitem").count()).toBeLessThan(50);
  expect(trouble).toEqual([]);
});
