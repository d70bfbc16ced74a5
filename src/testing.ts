// `clangify/testing`: helpers to test a transform under any test runner.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import { test as nodeTest } from "node:test";
import { fileURLToPath } from "node:url";
import { loadTransform } from "./config/load-transform.ts";
import { type Finding, SKIPPED_FILE } from "./engine/change-set.ts";
import { migrate } from "./engine/migration.ts";
import type { Transform, TransformOptions } from "./engine/transform.ts";

/** A transform, or the path or file URL of the module that exports it. */
export type TransformSource = Transform | string | URL;

export interface TransformResult {
  /** Every file after the run, by its name. */
  readonly files: Readonly<Record<string, string>>;
  readonly findings: readonly Pick<
    Finding,
    "file" | "line" | "column" | "message" | "fixed" | "severity" | "reason" | "help"
  >[];
}

export interface TestOptions extends Partial<TransformOptions> {
  /** The lines of the findings that stay open. None unless given. */
  readonly openLines?: readonly number[];
}

type Texts = Readonly<Record<string, string>>;

const pathOf = (location: string | URL): string => (location instanceof URL ? fileURLToPath(location) : location);

async function runOn(
  source: TransformSource,
  texts: Texts,
  options: Partial<TransformOptions>,
  encoding: BufferEncoding,
): Promise<TransformResult> {
  const transform = typeof source === "string" || source instanceof URL ? await loadTransform(pathOf(source)) : source;
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "clangify-")));
  const nameOf = (path: string): string => relative(folder, resolve(path)).replaceAll(sep, "/");
  try {
    for (const [name, text] of Object.entries(texts)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text, encoding);
    }
    const paths = Object.keys(texts).map((name) => join(folder, name));
    const { files, findings } = await migrate({ ...options, paths, transforms: [transform], unsafeFixes: true });
    // The command line goes on after a transform throws. A test must not.
    const failure = findings.find(({ rule }) => rule === SKIPPED_FILE);
    if (failure) throw new Error(`${nameOf(failure.file)}: ${failure.message}`);
    return {
      files: Object.fromEntries(
        files.map(({ absolutePath, after }) => [nameOf(absolutePath), Buffer.from(after, "latin1").toString(encoding)]),
      ),
      findings: findings.map(({ file, line, column, message, fixed, severity, reason, help }) => {
        return { file: nameOf(file), line, column, message, fixed, severity, reason, help };
      }),
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs one transform over files, given as texts by name, until it changes nothing more. */
export function applyTransform(
  transform: TransformSource,
  files: Texts,
  options: Partial<TransformOptions> = {},
): Promise<TransformResult> {
  return runOn(transform, files, options, "utf8");
}

function assertResult(
  { files, findings }: TransformResult,
  name: string,
  output: string,
  { openLines = [] }: TestOptions,
): void {
  assert.equal(files[name], output);
  const open = findings.filter(({ fixed }) => !fixed);
  const listing = open.map(({ line, message }) => `\n  ${line}: ${message}`).join("");
  assert.deepEqual(
    open.map(({ line }) => line),
    openLines,
    `Expected open findings on lines [${openLines}], and got:${listing || " none"}`,
  );
}

/** Uses the global `test` of Jest or Vitest if there is one, and else `node:test`. */
function declare(title: string, body: () => Promise<void>): void {
  ((globalThis as { test?: typeof nodeTest }).test ?? nodeTest)(title, body);
}

/** Declares a test that `NAME.input.EXT` becomes `NAME.output.EXT`, byte for byte. Without the latter, it must stay. */
export function defineTest(transform: TransformSource, inputFile: string | URL, options: TestOptions = {}): void {
  const path = pathOf(inputFile);
  const extension = extname(path);
  const stem = basename(path, `.input${extension}`);
  declare(stem, async () => {
    assert.ok(path.endsWith(`.input${extension}`), `${path} must be named NAME.input${extension}`);
    const outputFile = join(dirname(path), `${stem}.output${extension}`);
    const name = stem + extension;
    const result = await runOn(transform, { [name]: readFileSync(path, "latin1") }, options, "latin1");
    assertResult(result, name, readFileSync(existsSync(outputFile) ? outputFile : path, "latin1"), options);
  });
}

/** Declares a test that `input`, as a `.cu` file, becomes `output`. */
export function defineInlineTest(
  transform: TransformSource,
  title: string,
  input: string,
  output: string,
  options: TestOptions = {},
): void {
  declare(title, async () => {
    assertResult(await applyTransform(transform, { "input.cu": input }, options), "input.cu", output, options);
  });
}
