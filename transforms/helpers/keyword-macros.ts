import type { Directive, Pass, Project, SourceFile } from "../../src/unstable.ts";
import { mayBeIncluded } from "./includers.ts";

/** The `#define`s of keywords and GPU attributes, which the project's table of macros leaves out. */
export function keywordDefinitions({ files }: Project, keywords: readonly string[]): Directive[] {
  const pattern = new RegExp(String.raw`define\s+(?:${keywords.join("|")})\b`);
  return files
    .filter(({ text }) => pattern.test(text))
    .flatMap(({ directives }) => directives.items)
    .filter(({ name, subject, branch }) => name === "define" && keywords.includes(subject) && !branch?.isDisabled);
}

const allStubs = (project: Project): Directive[] =>
  keywordDefinitions(project, ["__host__", "__device__", "__global__", "__managed__"]);

/** Where the file's units define a GPU attribute away, for compilers that lack it. */
export const attributeStubs = (file: SourceFile, project: Project): Directive[] =>
  project.includes.inSight(project.derive(allStubs), file);

/** The stub of `__device__` that the compiler gets, as HIP does under `#ifndef __CUDACC__`. */
export const deviceStubFor = (compiler: Pass["compiler"], file: SourceFile, project: Project): Directive | undefined =>
  attributeStubs(file, project).find(
    (stub) =>
      stub.subject === "__device__" &&
      stub.tokens.length === 1 &&
      project.view({ compiler, side: "device" }, stub).sees(stub) === true &&
      mayBeIncluded(stub.file, (way) => project.view({ compiler, side: "device" }, way).sees(way) !== false, project),
  );
