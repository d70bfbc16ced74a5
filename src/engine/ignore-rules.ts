import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative, resolve, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { foldersUpFrom, isInside, repositoryOf } from "../text/paths.ts";

interface Layer {
  readonly folder: string;
  readonly patterns: Ignore;
}

function layerOf(folder: string, patterns: string | readonly string[]): Layer {
  return { folder, patterns: ignore({ ignoreCase: false, allowRelativePaths: true }).add(patterns) };
}

const textOf = (path: string): string | undefined =>
  existsSync(path) && statSync(path).isFile() ? readFileSync(path, "utf8") : undefined;

function layersFrom(folder: string, path: string): Layer[] {
  const text = textOf(path);
  return text === undefined ? [] : [layerOf(folder, text)];
}

/** In a submodule or a linked work tree, `.git` is a file that leads to the real folder. */
function gitFolderOf(top: string): string {
  const own = resolve(top, /^gitdir: (.*)/.exec(textOf(join(top, ".git")) ?? "")?.[1] ?? ".git");
  return resolve(own, textOf(join(own, "commondir"))?.trim() ?? ".");
}

function globalExcludesOf(top: string): string {
  const asked = spawnSync("git", ["config", "--path", "core.excludesFile"], { cwd: top, encoding: "utf8" });
  const usual = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git", "ignore");
  return resolve(top, asked.status === 0 ? asked.stdout.trimEnd() : usual);
}

/** People write `./vendor` and `vendor\lib`, which match nothing in git's syntax. */
const asPattern = (text: string): string => text.replace(/\\(?=\w|$)/g, "/").replace(/^(!?)\.\//, "$1/");

/** `undefined` if no pattern of the layer speaks of the path. */
function verdict({ folder, patterns }: Layer, path: string, isFolder: boolean): boolean | undefined {
  if (path === folder || !isInside(path, folder)) return undefined;
  const { ignored, unignored } = patterns.test(relative(folder, path).replaceAll(sep, "/") + (isFolder ? "/" : ""));
  return ignored || (unignored ? false : undefined);
}

/** Patterns in the syntax of `.gitignore`, from the outermost folder to the innermost. */
export class IgnoreRules {
  static readonly none = new IgnoreRules([]);

  private constructor(private readonly layers: readonly Layer[]) {}

  static of(folder: string, patterns: readonly string[]): IgnoreRules {
    return new IgnoreRules([layerOf(folder, patterns.map(asPattern))]);
  }

  /** git's rules for the place where `folder` lies. Outside a repository, the working directory is the top. */
  static above(folder: string): IgnoreRules {
    const top = repositoryOf(folder) ?? process.cwd();
    return foldersUpFrom(folder)
      .slice(1)
      .filter((each) => isInside(each, top))
      .reduceRight((rules, each) => rules.entering(each), IgnoreRules.none);
  }

  /** Adds the folder's own `.gitignore`. The folder is wanted, so a layer that ignores all of it no longer counts. */
  entering(folder: string): IgnoreRules {
    const outer = existsSync(join(folder, ".git"))
      ? [globalExcludesOf(folder), join(gitFolderOf(folder), "info", "exclude")].flatMap((path) =>
          layersFrom(folder, path),
        )
      : this.layers.filter((layer) => !verdict(layer, folder, true));
    return new IgnoreRules([...outer, ...layersFrom(folder, join(folder, ".gitignore"))]);
  }

  ignores(path: string, isFolder: boolean): boolean {
    return this.layers.map((layer) => verdict(layer, path, isFolder)).findLast((each) => each !== undefined) ?? false;
  }
}
