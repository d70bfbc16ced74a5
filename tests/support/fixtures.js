// A fixture is `__testfixtures__/RULE/NAME.input.EXT` beside `NAME.output.EXT`, or two folders, `NAME.input` and
// `NAME.output`. The output holds only the files that change. UPDATE_FIXTURES=1 writes it.
// CONTRIBUTING.md describes the keys of the optional `NAME.json`.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { needsCompiler } from "../../src/output/rule-page.ts";
import { transforms } from "../../transforms/index.ts";
import { ROOT } from "./sandbox.js";

const FIXTURES = join(ROOT, "__testfixtures__");

export function readFolder(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "latin1")]));
}

/** The input files of a fixture, the files that it expects to change, and the means to store those. */
export function readFixture(name) {
  const folder = join(FIXTURES, dirname(name));
  const entry = readdirSync(folder).find((each) => each.startsWith(`${basename(name)}.input`));
  const [input, output] = [entry, entry.replace(".input", ".output")].map((each) => join(folder, each));
  const isFolder = statSync(input).isDirectory();
  const read = (path) =>
    isFolder ? readFolder(path) : { [entry.replace(".input", "")]: readFileSync(path, "latin1") };
  return {
    files: read(input),
    changed: () => (existsSync(output) ? read(output) : {}),
    store(changed) {
      if (!isFolder && Object.keys(changed).length > 1)
        throw new Error(`${name} makes a new file, so its input must be a folder`);
      rmSync(output, { recursive: true, force: true });
      for (const [file, text] of Object.entries(changed)) {
        const path = isFolder ? join(output, file) : output;
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, text, "latin1");
      }
    },
  };
}

const DEFAULTS = { options: [], flags: [], fixes: [], keeps: [], accepts: [], open: [] };

function settingsOf(ruleName, name) {
  const rule = transforms.find((each) => each.name === ruleName);
  if (!rule) throw new Error(`__testfixtures__/${ruleName} is not named after a rule in transforms/index.ts`);
  const path = join(FIXTURES, `${name}.json`);
  const given = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
  const target = rule.targets?.[0] ?? "cuda";
  const settings = { ...DEFAULTS, guided: needsCompiler(rule), rules: [ruleName], options: ["--target", target] };
  const unknown = Object.keys(given).find((key) => !(key in settings));
  if (unknown) throw new Error(`${path}: "${unknown}" is none of ${Object.keys(settings).join(", ")}`);
  // With -p, the run itself has shown that clang accepts the output.
  const isJudged =
    ["fixes", "keeps", "accepts", "open"].some((key) => key in given) || (given.guided ?? settings.guided);
  return { ...settings, accepts: isJudged ? [] : [target], ...given, name };
}

/** Every fixture's settings, with its name as RULE/NAME. */
export function allFixtures() {
  return readdirSync(FIXTURES).flatMap((rule) =>
    readdirSync(join(FIXTURES, rule))
      .filter((entry) => entry.includes(".input"))
      .map((entry) => settingsOf(rule, `${rule}/${entry.split(".input")[0]}`)),
  );
}
