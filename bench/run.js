// Times clangify beside its peers in one run. Usage: npm run bench -- [--hipify-perl PATH] [--also FOLDER] [--runs N] [--peer-limit SECONDS]
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { astGrep, CACHE, copies, countLines, headers, namesakes, sourcesIn, templates } from "./corpus.js";

const { values: options } = parseArgs({
  options: {
    "hipify-perl": { type: "string" },
    also: { type: "string", multiple: true, default: [] },
    runs: { type: "string", default: "3" },
    "peer-limit": { type: "string", default: "120" },
  },
});
const ROOT = fileURLToPath(new URL("..", import.meta.url));
const CLANGIFY = [process.execPath, join(ROOT, "bin", "clangify.js"), "migrate"];
// Node would read this file at every start, which hides part of clangify's own start-up.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;

/** Wall seconds and peak memory of one run. A run that reaches `limit` seconds is stopped. */
function measure(command, limit = 3600) {
  const memoryFile = join(CACHE, "memory.txt");
  const start = performance.now();
  const timed = ["-f", "%M", "-o", memoryFile, "timeout", "--kill-after=5", String(limit), ...command];
  const { status, error } = spawnSync("/usr/bin/time", timed, { cwd: CACHE, env, stdio: "ignore" });
  const seconds = (performance.now() - start) / 1000;
  if (error) throw new Error("the benchmark needs GNU time: apt-get install time");
  const stopped = seconds >= limit;
  // clangify exits with 1 when findings remain.
  if (status > Number(command.includes("migrate")) && !stopped)
    throw new Error(`${command.slice(0, 3).join(" ")} exited with ${status}`);
  return { seconds, stopped, megabytes: Number(readFileSync(memoryFile, "utf8").trim().split("\n").at(-1)) / 1024 };
}

/** The median run of each command. They take turns, so that all meet the same load. */
function compare(commands, runs) {
  const rounds = Array.from({ length: runs }, () => commands.map((command) => measure(command)));
  return commands.map(
    (_, index) => rounds.map((round) => round[index]).sort((a, b) => a.seconds - b.seconds)[runs >> 1],
  );
}

function row(name, { seconds, stopped, megabytes }, base) {
  const over = stopped ? "over " : "";
  console.log(
    `| ${name} | ${over}${seconds.toFixed(2)} s | ${over}${(seconds / base.seconds).toFixed(2)} | ${megabytes.toFixed(0)} MB |`,
  );
}

function table(title) {
  console.log(`\n| ${title} | Time | Ratio | Peak memory |\n|---|---|---|---|`);
}

const corpus = headers();
const files = sourcesIn(corpus);
const lines = countLines(files);
const runs = Number(options.runs);
const limit = Number(options["peer-limit"]);
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);

writeFileSync(
  join(CACHE, "sgconfig.yml"),
  'ruleDirs: []\nlanguageGlobs:\n  cpp: ["*.h", "*.hpp", "*.cuh", "*.inl", "*.cu"]\n',
);
const oneRule = "{id: one, language: cpp, rule: {kind: storage_class_specifier, regex: ^register$}, fix: ''}";

function besideAstGrep(title, folder) {
  const [floor, own] = compare(
    [
      [astGrep(), "scan", "--inline-rules", oneRule, folder],
      [...CLANGIFY, folder],
    ],
    runs,
  );
  const sources = sourcesIn(folder);
  table(`${title}: ${sources.length} files, ${countLines(sources)} lines`);
  row("ast-grep, one rule", floor, floor);
  row("clangify, all rules", own, floor);
  return { floor, own };
}

besideAstGrep("CUTLASS", templates());
for (const folder of options.also) besideAstGrep(basename(folder), resolve(folder));
const { floor, own } = besideAstGrep("Four libraries", corpus);
writeFileSync(join(CACHE, "one.cocci"), "@@\ntype T;\nidentifier x;\n@@\n- register\n  T x;\n");
const spatch = ["spatch", "--sp-file", "one.cocci", "--include-headers", "--no-includes", "--very-quiet"];
row(
  "Coccinelle, one rule",
  measure([...spatch, "--jobs", String(availableParallelism()), "--dir", corpus], limit),
  floor,
);
if (options["hipify-perl"])
  row("hipify-perl", measure(["perl", options["hipify-perl"], "-no-output", ...files], limit), floor);

table("Input");
row(`${lines} lines`, own, own);
row(`${lines * 10} lines`, measure([...CLANGIFY, copies(10)]), own);

const [few, many] = compare(
  [500, 5000].map((count) => [...CLANGIFY, namesakes(count)]),
  1,
);
table("Files with the same names");
row("500", few, few);
row("5000", many, few);

const [node, small] = compare(
  [
    [process.execPath, "-e", "0"],
    [...CLANGIFY, join(ROOT, "examples", "histogram", "bits.h")],
  ],
  7 * runs,
);
table("Start-up");
row("`node -e 0`", node, node);
row("clangify, one small file", small, node);
