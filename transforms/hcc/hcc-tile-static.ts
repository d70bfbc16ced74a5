import { type Directive, defineTransform, enclosingBranches, type Project, type Token } from "../../src/unstable.ts";
import { namesTested } from "../helpers/nvcc-tests.ts";
import { tokenRuns } from "../helpers/token-runs.ts";
import { clangMaySee } from "../helpers/visibility.ts";
import { isKeptForHcc } from "./helpers/already-ported.ts";
import { namespacesNamed } from "./helpers/library-uses.ts";

const MESSAGE = "clang has no tile_static";

/** The table of macros leaves out those that stand in for a keyword. */
const ownDefinitions = ({ files }: Project): Directive[] =>
  files
    .filter(({ text }) => text.includes("tile_static"))
    .flatMap(({ directives }) =>
      directives.items.filter(({ name, subject }) => name === "define" && subject === "tile_static"),
    );

/** Code that HCC never compiled may have a variable, member, type or namespace by that name. */
function isSpecifier(tokens: readonly Token[], index: number, project: Project): boolean {
  const { declarations } = project;
  const [before, next] = [tokens[index - 1], tokens[index + 1]];
  const aliases = declarations.othersNamed("tile_static").filter(({ kind }) => kind === "alias");
  if (declarations.classesNamed("tile_static").length + aliases.length > 0) return false;
  if (namespacesNamed(tokens[index] as Token, project).length > 0) return false;
  return next ? next.kind === "word" || next.text === "::" : !before || before.kind === "word";
}

export default defineTransform({
  name: "hcc-tile-static",
  summary: "Turn tile_static into __shared__",
  safety: "safe",
  explanation:
    "HCC's `tile_static` and HIP's `__shared__` both put a variable into the memory of a work-group. Where the project has a macro of that name, its uses stay.",
  example: {
    before: "__device__ float* tile() { tile_static float values[64]; return values; }\n",
    after: "__device__ float* tile() { __shared__ float values[64]; return values; }\n",
    options: ["--target", "hip"],
  },
  targets: ["hip"],
  triggers: ["tile_static"],
  lexical: true,
  run(file) {
    for (const tokens of tokenRuns(file.source, /\btile_static\b/))
      tokens.forEach((token, index) => {
        if (token.text !== "tile_static" || isKeptForHcc(file.project, token)) return;
        // Code under `#ifdef tile_static` is HCC's alone.
        if (
          enclosingBranches(file.source.branchAt(token.start)).some(({ conditional }) =>
            namesTested(conditional).includes("tile_static"),
          )
        )
          return;
        const isAttribute = tokens[index - 3]?.text === "__attribute__" && tokens[index - 1]?.text === "(";
        if (!isAttribute && !isSpecifier(tokens, index, file.project)) return;
        const own = isAttribute ? [] : file.project.includes.inSight(file.project.derive(ownDefinitions), file.source);
        if (own.length === 0)
          file.fix(token, MESSAGE, (edit) => edit.replace(token, isAttribute ? "shared" : "__shared__"));
        else if (!own.some((definition) => clangMaySee(file.project, definition)))
          file.report(token, `${MESSAGE}, and the project defines it for other compilers`, {
            severity: "error",
            reason: "namesake",
            help: "Define it as __shared__ under #ifdef __HIP__.",
          });
      });
  },
});
