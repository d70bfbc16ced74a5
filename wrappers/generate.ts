import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, normalize, sep } from "node:path";
import { UserError } from "../src/unstable.ts";
import { DEVICE_BODIES } from "./bodies.ts";
import { isFile, readHeaderSet } from "./header-set.ts";
import type { Gap, GeneratedFile, Target } from "./model.ts";
import { gapAt } from "./places.ts";
import { readHeader } from "./read-header.ts";
import { readToolset, TOOLSET_HEADERS } from "./read-toolset.ts";
import { commonFiles, headerFile, isGenerated, TOOLSET_FILES, toolsetFiles } from "./render.ts";
import { builtInToolset } from "./toolsets.ts";

export interface Request {
  readonly msvcInclude: string | undefined;
  readonly toolset: string | undefined;
  readonly headers: readonly string[];
  readonly target: Target;
}

export interface Wrappers {
  readonly files: readonly GeneratedFile[];
  /** Names that an earlier run may have written for another toolset or target, and that must go. */
  readonly obsolete: readonly string[];
  readonly gaps: readonly Gap[];
}

type Part = Omit<Wrappers, "obsolete">;
const NOTHING: Part = { files: [], gaps: [] };

async function fromFolder(folder: string, { target, headers }: Request): Promise<Part> {
  const missing = TOOLSET_HEADERS.filter((name) => !isFile(join(folder, name)));
  // With --header, the folder may be another library's.
  if (missing.length > 0 && headers.length > 0 && existsSync(folder)) return NOTHING;
  if (missing.length > 0) {
    const below = join(folder, "include");
    const hint = isFile(join(below, "ymath.h"))
      ? `Did you mean ${below}?`
      : "Name a folder such as ...\\VC\\Tools\\MSVC\\14.44.35207\\include, or use --toolset.";
    const cause = existsSync(folder) ? `it has no ${missing.join(" and no ")}` : "it does not exist";
    throw new UserError(
      `${folder} is no MSVC include folder: looked for ${TOOLSET_HEADERS.join(" and ")}, and ${cause}.\n${hint}`,
    );
  }
  if (isGenerated(readFileSync(join(folder, "ymath.h"), "latin1")))
    throw new UserError(`${folder} holds clangify's wrappers. --msvc-include takes the toolset's own headers.`);
  const { toolset, gaps } = await readToolset(folder);
  if (toolset.ymath.functions.length === 0 && gaps.length === 0)
    throw new UserError(`${folder} is no MSVC include folder: its ymath.h declares no function such as _Cosh or _Exp.`);
  return { files: toolsetFiles(toolset, target), gaps };
}

/** A header in the include folder keeps its path below that folder. Any other is wrapped under its last name. */
function locateHeader(given: string, folder: string | undefined): { path: string; name: string } {
  const inside = normalize(given).split(sep);
  if (folder !== undefined && !isAbsolute(given) && inside[0] !== ".." && isFile(join(folder, given)))
    return { path: join(folder, given), name: inside.join("/") };
  if (isFile(given)) return { path: given, name: basename(given) };
  throw new UserError(
    `cannot find the header ${given}${folder === undefined ? "" : `, neither in ${folder} nor from here`}`,
  );
}

async function fromHeader(path: string, name: string, folder: string | undefined): Promise<Part> {
  if (/[<>"\\\r\n]|\/\/|\/\*/.test(name)) throw new UserError(`an #include cannot name the header ${name}`);
  const headers = await readHeaderSet(path, folder ?? dirname(path));
  if (isGenerated(headers.root.text))
    throw new UserError(`${path} is one of clangify's wrappers. Name the host's header.`);
  const { header, gaps } = readHeader(name, headers, new Set());
  if (header.functions.length + header.constants.length > 0) return { files: [headerFile(header)], gaps };
  const declaring = headers.included.find(({ functions }) => functions.items.some((it) => DEVICE_BODIES.has(it.name)));
  const hint = declaring ? `; it includes ${basename(declaring.path)}, which does` : "";
  const message = `this header declares nothing that needs and has a device body${hint}`;
  return { files: [], gaps: [...gaps, gapAt(headers.root.place({ start: 0, end: 0 }), "warning", message)] };
}

export async function generate(request: Request): Promise<Wrappers> {
  const { msvcInclude, toolset, target } = request;
  let main = msvcInclude === undefined ? NOTHING : await fromFolder(msvcInclude, request);
  if (toolset !== undefined) main = { files: toolsetFiles(builtInToolset(toolset), target), gaps: [] };

  const common = commonFiles(target);
  const reserved = [...common.map(({ name }) => name), ...(main === NOTHING ? [] : TOOLSET_FILES)];
  const paths = new Map<string, string>();
  for (const given of request.headers) {
    const { path, name } = locateHeader(given, msvcInclude);
    if (main !== NOTHING && TOOLSET_HEADERS.includes(name)) continue;
    if (reserved.includes(name) || (paths.get(name) ?? path) !== path)
      throw new UserError(`cannot wrap ${given}: the name ${name} is taken by another wrapper`);
    paths.set(name, path);
  }

  const parts = [main, ...(await Promise.all([...paths].map(([name, path]) => fromHeader(path, name, msvcInclude))))];
  const files = [...parts.flatMap((part) => part.files), ...common];
  const obsolete = reserved.filter((name) => !files.some((file) => file.name === name));
  return { files, obsolete, gaps: parts.flatMap(({ gaps }) => gaps) };
}
