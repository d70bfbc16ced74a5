// SYCL's header brings much of C's and C++'s libraries into a unit, whose own global names may then clash.
import { type Place, type Project, type SourceFile, wordSet } from "../../../src/unstable.ts";
import { hasMacro } from "./header.ts";

/** The C library's functions and types whose names programs also give to their variables, types and enumerators. */
const GLOBAL_NAMES = wordSet(`
  abort abs access alarm clock close div dup exit free gamma index j0 j1 jn kill link log nice pause pipe rand random read
  remove rename rewind rindex round select signal sleep sync system time timezone daylight uint ulong unlink ushort write
  y0 y1 yn`);

/** The same for `std`, under a using-directive. */
const STD_NAMES = wordSet(`
  advance any apply array atomic begin bitset byte complex copy count data dec deque distance empty end equal exception
  fill find fixed function get hash hex identity ignore internal left less greater list map max merge min minus move mutex
  next oct optional pair partition plus prev queue rank ratio ref replace reverse right rotate sample search set size sort
  span stack string swap thread transform tuple unique variant vector`);

const USING_STD = /\busing\s+namespace\s+std\s*;/;

interface Clash extends Place {
  readonly name: string;
  readonly needsUsing: boolean;
}

/** Functions are left out, since they overload the library's. */
function namesakes({ declarations }: Project): Clash[] {
  return [...GLOBAL_NAMES, ...STD_NAMES].flatMap((name) =>
    [
      ...declarations.classesNamed(name).filter(({ scope }) => scope.length === 1),
      ...declarations.othersNamed(name).filter(({ scope, kind, file, start }) => {
        const head = file.code.slice(start, start + 40);
        const isLibrarysType = kind === "alias" && /^u(?:int|long|short)$/.test(name);
        return (
          scope.length === 0 && !kind.startsWith("using") && !/^enum\s+(?:class|struct)\b/.test(head) && !isLibrarysType
        );
      }),
    ].map(({ file, start, end }) => ({ file, start, end, name, needsUsing: STD_NAMES.has(name) })),
  );
}

const usingStd = ({ files }: Project): SourceFile[] =>
  files.filter((file) => file.text.includes("using") && USING_STD.test(file.code));

/** A global name of a unit that would get SYCL's header through one of `gaining`, and that the header may have too. */
export function clashWithHeader(gaining: Iterable<SourceFile>, project: Project): Clash | undefined {
  const { includes } = project;
  const isHit = (clash: Clash, target: SourceFile): boolean =>
    [...includes.includersOf(clash.file)]
      .flatMap((path) => project.file(path) ?? [])
      .filter((unit) => !unit.isHeader && !unit.path.endsWith(".c") && includes.includes(unit, target))
      .filter((unit) => !hasMacro(project, unit, Infinity, new Set()))
      .some((unit) => !clash.needsUsing || project.derive(usingStd).some((file) => includes.includes(unit, file)));
  return [...gaining].flatMap(
    (target) => includes.inSight(project.derive(namesakes), target).find((clash) => isHit(clash, target)) ?? [],
  )[0];
}
