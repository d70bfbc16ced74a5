// Small transforms and ways to run the command line, for the tests of everything but the rules.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join as shellWords } from "shlex";
import { CLANGIFY } from "./sandbox.js";

/** Renames the word `old`, one change for each. */
export const RENAME = `export default {
  name: "rename-old", summary: "Rename old", lexical: true,
  run(file) {
    for (const word of file.tokens) {
      if (word.text === "old") file.fix(word, "old is renamed", (edit) => edit.replace(word, "fresh"));
      if (word.text === "manual") file.report(word, "manual needs a person", { severity: "error", help: "Do it by hand." });
      if (word.text === "remark") file.report(word, "a remark", { severity: "note" });
    }
  },
};`;

/** One change for a definition and its declarations. Like a real rule, it would not notice a half-made change. */
export const MARK = `export default {
  name: "mark-device", summary: "Mark functions",
  run(file) {
    file.functions.filter((each) => each.isDefinition && !each.outline.words.includes("__device__")).forEach((each) => {
      const { same } = file.project.declarations.redeclarationsOf(each);
      file.fix(each.namePlace, "Mark " + each.name, (edit) => {
        for (const { specifierPlace } of new Set([each, ...same])) edit.insertBefore(specifierPlace, "__device__ ");
      });
    });
  },
};`;

export const transformFrom = (source) => new Function(source.replace("export default", "return"))();

export const listing = (project) => readdirSync(project.folder, { recursive: true }).sort();

export async function runWithInput(project, [program, ...args], input, env = {}) {
  const child = spawn(program, args, { cwd: project.folder, env: { ...process.env, ...env } });
  const result = { stdout: "", stderr: "" };
  for (const name of Object.keys(result)) child[name].on("data", (chunk) => (result[name] += chunk));
  child.stdin.end(input);
  const [code] = await once(child, "close");
  return { ...result, code };
}

/** What a terminal would receive. */
export async function onTerminal(project, args, env = {}) {
  const command = ["script", "-qec", shellWords([...CLANGIFY, ...args]), "/dev/null"];
  return (await runWithInput(project, command, "", { NO_COLOR: "", ...env })).stdout;
}

/** The command line, with file modes binding even if the tests run as root. */
export const BOUND_BY_MODES = [
  ...(process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"] : []),
  ...CLANGIFY,
];
