import { expect } from "@jest/globals";
import { transforms } from "../../transforms/index.ts";
import { COMMANDS } from "./compilers.js";
import { readFixture, readFolder } from "./fixtures.js";
import { migrateInPlace } from "./in-process.js";
import { sandbox } from "./sandbox.js";

/** A database in a folder of its own, so that it is no part of the output. */
function databaseFor(project, files, flags = []) {
  // The option rules out precompiled headers for the device.
  const hasLambdas = files.some((file) => /lambda/i.test(file + project.read(file)));
  const nvcc = COMMANDS.nvcc.filter((word) => hasLambdas || word !== "--extended-lambda");
  const entries = files
    .filter((file) => file.endsWith(".cu"))
    .map((file) => ({
      directory: project.folder,
      file,
      arguments: [...nvcc, "-std=c++17", ...flags, "-c", file],
    }));
  return sandbox({ "compile_commands.json": JSON.stringify(entries) }).folder;
}

const onlyRepairs = (name) => transforms.some((rule) => rule.name === name && !rule.run && !rule.runProject);

/** Checks that a fixture's output and open findings are the expected ones, and that a second run changes nothing. */
export async function migrateFixture({ name, guided, options, rules, flags, open, fixes }) {
  const { files, changed, store } = readFixture(name);
  const names = Object.keys(files);
  const project = sandbox(files);
  const database = guided ? databaseFor(project, names, flags) : undefined;
  // These checks would take back a wrong change, and so hide that the rule made it.
  const unjudged = ["--clang-only", "--configurations", "0"];
  const migrate = () => migrateInPlace(project, [...options, ...unjudged, "--only", ...rules], database);

  const { findings } = await migrate();
  const output = readFolder(project.folder);
  const actual = Object.fromEntries(Object.entries(output).filter(([file, text]) => text !== files[file]));
  if (process.env.UPDATE_FIXTURES) store(actual);
  expect(actual).toEqual(changed());
  const left = findings.filter(({ fixed }) => !fixed);
  expect(left.map(({ file, line, reason }) => `${names.length > 1 ? `${file}:` : ""}${line} ${reason}`)).toEqual(open);
  for (const finding of left) expect(finding.help).toBeTruthy();

  // A repair runs only on an error, and the compilers show that this output has none.
  const isRepaired = guided && fixes.includes("cuda") && rules.every(onlyRepairs);
  if (Object.keys(actual).length === 0 || isRepaired) return;
  await migrate();
  expect(readFolder(project.folder)).toEqual(output);
}
