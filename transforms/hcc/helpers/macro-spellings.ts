// HIP's spellings of HCC's macros, such that nvcc and g++ go on taking the branches that they took.
import {
  type Conditional,
  enclosingBranches,
  includesOf,
  isReadWith,
  type Place,
  type Project,
} from "../../../src/unstable.ts";
import { GPU_SOURCE } from "../../helpers/attribute-spelling.ts";
import { hasPlainIncluder } from "../../helpers/readers.ts";
import { plainMaySee } from "../../helpers/visibility.ts";
import { HC_HEADER } from "./counterparts.ts";

const PLATFORMS: Readonly<Record<string, string>> = {
  __HIP_PLATFORM_HCC__: "__HIP_PLATFORM_AMD__",
  __HIP_PLATFORM_NVCC__: "__HIP_PLATFORM_NVIDIA__",
};
export const PLATFORM = /\b__HIP_PLATFORM_(?:HCC|NVCC)__\b/g;
const COMPILER = /\b__(?:HCC|HCC_HC|KALMAR|KALMAR_HC|KALMAR_CC)__\b/g;
const DEVICE_PASS = /\b__(?:HCC|KALMAR)_ACCELERATOR__\b/g;
const HOST_PASS = /\b__(?:HCC|KALMAR)_CPU__\b/g;
export const ANY_OF_HCC = new RegExp([COMPILER, DEVICE_PASS, HOST_PASS].map(({ source }) => source).join("|"));
const ANY_PASS = new RegExp(`${DEVICE_PASS.source}|${HOST_PASS.source}`);

/** Whether clang's two passes would take different branches. */
export const asksForPass = ({ branches }: Conditional): boolean =>
  branches.some(({ condition }) => ANY_PASS.test(condition?.text ?? ""));

const IN_HOST_PASS = "(defined(__HIP__) && !defined(__HIP_DEVICE_COMPILE__))";
const IN_DEVICE_PASS = "(defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__))";
/** A macro's body may end up in C++, where there is no `defined`. */
const DEVICE_PASS_VALUE = "(__HIP__ && __HIP_DEVICE_COMPILE__)";

/** Replaces each test of the macro in a conditional's line, with its `defined`, by an expression. */
function replaceTests(line: string, { source }: RegExp, replacement: (test: string) => string): string {
  const [, head = "", condition = ""] =
    /^(#\s*(?:el)?if\b)(.*)$/s.exec(
      line.replace(
        new RegExp(String.raw`^(#\s*(?:el)?if)(n?)def(\s+)(${source})`),
        (_, word, not, gap, name) => `${word}${gap}${not && "!"}defined(${name})`,
      ),
    ) ?? [];
  const test = new RegExp(String.raw`\bdefined\s*\(\s*${source}\s*\)|(?:\bdefined\s+)?${source}`, "g");
  return head ? head + condition.replace(test, replacement) : line;
}

/** HIP's headers define `__HIP_DEVICE_COMPILE__` for nvcc's device pass too. */
function nvccMayRead(project: Project, place: Place): boolean {
  const isForAmd = includesOf(place.file).some(
    ({ name, directive }) =>
      (HC_HEADER.test(name) || /^hip\/hip_(?:hcc|ext)\.h$/.test(name)) &&
      enclosingBranches(directive.branch).length === 0,
  );
  return !isForAmd && project.view({ compiler: "nvcc", side: "device" }, place).sees(place) !== false;
}

const renamed = (text: string): string =>
  text.replace(COMPILER, "__HIP__").replace(DEVICE_PASS, "__HIP_DEVICE_COMPILE__");

/** For the lines of a conditional. */
export function compilerTestSpelling(project: Project, conditional: Place): (line: string) => string {
  const isExposed = nvccMayRead(project, conditional);
  return (line) => {
    const forHost = replaceTests(line, HOST_PASS, () => IN_HOST_PASS);
    return renamed(isExposed ? replaceTests(forHost, DEVICE_PASS, () => IN_DEVICE_PASS) : forHost);
  };
}

/** For a `#define`. */
export function compilerValueSpelling(project: Project, definition: Place): (line: string) => string {
  const test = new RegExp(
    String.raw`\bdefined\s*\(\s*${DEVICE_PASS.source}\s*\)|\bdefined\s+${DEVICE_PASS.source}`,
    "g",
  );
  return (line) =>
    line.search(DEVICE_PASS) >= 0 && nvccMayRead(project, definition)
      ? renamed(line.replace(test, IN_DEVICE_PASS).replace(DEVICE_PASS, DEVICE_PASS_VALUE))
      : renamed(line);
}

export const renamePlatforms = (text: string): string => text.replace(PLATFORM, (name) => PLATFORMS[name] ?? name);

/** Whether the test has both of a platform's names, and not just as `defined(NEW) || defined(OLD)`. */
export function tellsPlatformsApart(conditional: Conditional): boolean {
  const name = String.raw`(?:defined ?\(? ?)?__HIP_PLATFORM_\w+ ?\)?`;
  const alike = new RegExp(
    String.raw`(?<!! ?(?:defined ?\(? ?)?)${name} ?\|\| ?${name}|! ?${name} ?&& ?! ?${name}`,
    "g",
  );
  const text = conditional.branches.map(({ condition }) => condition?.text ?? "").join(" ");
  return /__HIP_PLATFORM_(?:AMD|NVIDIA)__/.test(text) && text.replace(alike, "").search(PLATFORM) >= 0;
}

/** Whether HIP's headers have defined the platform's new name by then. Elsewhere a build passes the old one by hand. */
export function hasNewPlatform(project: Project, place: Place): boolean {
  const { file } = place;
  const isForGpuAlone =
    (GPU_SOURCE.test(file.path) && !hasPlainIncluder(file, project)) || !plainMaySee(project, place);
  return (
    isForGpuAlone &&
    includesOf(file).some(
      ({ name, directive }) =>
        name.startsWith("hip/hip_runtime") && directive.start < place.start && isReadWith(directive, place),
    )
  );
}

/** A test asks for both names unless the new one is sure to be there. */
export function platformTestSpelling(project: Project, conditional: Place): (line: string) => string {
  if (hasNewPlatform(project, conditional)) return renamePlatforms;
  return (line) =>
    replaceTests(line, PLATFORM, (test) => `(defined(${renamePlatforms(test.match(PLATFORM)?.[0] ?? "")}) || ${test})`);
}
