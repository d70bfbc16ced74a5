// Debian's browsers, and a report open in one of them.
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import puppeteer from "puppeteer-core";

const which = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

export const BROWSERS = {
  Chromium: () =>
    puppeteer.launch({ executablePath: process.env.CHROMIUM ?? which("chromium"), args: ["--no-sandbox"] }),
  Firefox: () => puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? which("firefox-esr") }),
};

/** `trouble` collects the page's errors, and its requests for anything but itself. */
export async function openPage(browser, path, hash = "", width = 1400) {
  const page = await browser.newPage();
  const url = pathToFileURL(path).href;
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on(
    "request",
    (request) => /^(?:file|http)/.test(request.url()) && !request.url().startsWith(url) && trouble.push(request.url()),
  );
  await page.setViewport({ width, height: 800 });
  await page.goto(url + hash);
  const settled = () => page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  return {
    page,
    trouble,
    texts: (selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent)),
    box: (selector) => page.$eval(selector, (each) => each.getBoundingClientRect().toJSON()),
    hash: () => page.evaluate(() => location.hash),
    back: () =>
      page.evaluate(
        () =>
          new Promise((resolve) => {
            addEventListener("popstate", () => setTimeout(resolve), { once: true });
            history.back();
          }),
      ),
    async click(selector) {
      await page.click(selector);
      await settled();
    },
    async choose(label, value) {
      await page.focus(`[aria-label=${label}]`);
      await page.select(`[aria-label=${label}]`, value);
    },
    async search(text) {
      await page.$eval("input", (input) => input.focus() ?? input.select());
      await page.keyboard.type(text);
    },
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async violations() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
      return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    },
  };
}
