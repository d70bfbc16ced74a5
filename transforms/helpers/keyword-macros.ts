import { type Directive, enclosingBranches, type Pass, type Project, type SourceFile } from "../../src/unstable.ts";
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

/** A stub of `__device__` that the compiler may get and nvcc never does, as HIP gets one under `#ifndef __CUDACC__`. */
export function deviceStubFor(compiler: Pass["compiler"], file: SourceFile, project: Project): Directive | undefined {
  const mayGet = (reader: Pass["compiler"], stub: Directive): boolean => {
    const sees = (at: Directive): boolean => project.view({ compiler: reader, side: "device" }, at).sees(at) !== false;
    return sees(stub) && mayBeIncluded(stub.file, sees, project);
  };
  // Every GPU compiler has the attribute, and so skips a stub that asks first.
  const asksFirst = ({ branch }: Directive): boolean =>
    enclosingBranches(branch).some(({ condition }) => /\b__(?:host|device|global)__\b/.test(condition?.text ?? ""));
  return attributeStubs(file, project).find(
    (stub) =>
      stub.subject === "__device__" &&
      stub.tokens.length === 1 &&
      !asksFirst(stub) &&
      mayGet(compiler, stub) &&
      !mayGet("nvcc", stub),
  );
}
