import { resolve } from "node:path";
import { loadGrammar } from "../syntax/grammar.ts";
import { ParsedFile } from "../syntax/source-file.ts";
import { IncludeResolver } from "./includes.ts";
import type { Target } from "./passes.ts";
import { Project } from "./project.ts";
import { shapeIn } from "./stray-macros.ts";

/** A project made of texts by path, one character per byte, to query without running a transform. */
export async function parseSources(texts: Readonly<Record<string, string>>, target: Target = "cuda"): Promise<Project> {
  await loadGrammar();
  const files = Object.entries(texts).map(([given, text]) => {
    const path = resolve(given);
    return new ParsedFile(path, text, (name) => shapeIn(path, name, project));
  });
  const resolver = new IncludeResolver();
  for (const { path } of files) resolver.add(path);
  const project: Project = new Project(files, target, resolver);
  return project;
}
