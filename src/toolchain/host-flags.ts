import { type Dropped, lacking, onHost } from "./nvcc-options.ts";

// nvcc never lets these reach its device compiler, while clang would apply them to both sides.
const HOST_ONLY =
  /^-(O.*|g.*|pg|-coverage|mfpmath=.*|f(no-)?(openmp-simd|(un)?signed-char|fast-math|finite-math-only|unsafe-math-optimizations|associative-math|reciprocal-math|fp-contract=.*|sanitize.*|stack-protector.*|stack-clash-protection|cf-protection.*|profile-.*|test-coverage|instrument-functions|lto(=(auto|thin|full))?|inline|unroll-loops|trapv))$/;

const GCC_ONLY =
  /^-(f(no-)?(var-tracking.*|tree-(?!vectorize|slp).*|ipa-.*|gnu-unique|lifetime-dse.*|aggressive-loop-optimizations|concepts.*|abi-version=.*|diagnostics-urls.*|canonical-system-headers|max-errors=.*|lto=\d+|lto-partition=.*|ext-numeric-literals|single-precision-constant)|m(no-)?avx256-split-.*|specs=.*)$/;

const GCC_WARNING =
  /^-W(no-)?(error=)?(maybe-uninitialized|class-memaccess|stringop-.*|logical-op|duplicated-.*|useless-cast|unused-but-set-parameter=.*|terminate|noexcept|restrict|literal-suffix|subobject-linkage|nonnull-compare|aggressive-loop-optimizations|suggest-attribute=.*)$/;

/** What clang needs in place of one flag for g++ that nvcc passed along. */
export function fromGcc(flag: string): readonly string[] | Dropped {
  if (GCC_WARNING.test(flag)) return { needless: true, why: "clang has no such warning" };
  if (flag === "-fpermissive") return lacking("clang has no lenient mode; `clangify migrate -p` repairs what it can");
  // clang warns of it, which stops a build with -Werror.
  if (flag === "-Ofast") return onHost("-O3", "-ffast-math");
  if (/^-Wp(,-[DUI][^,]+)+$/.test(flag)) return flag.split(",").slice(1);
  if (GCC_ONLY.test(flag)) return lacking("only g++ has it");
  return HOST_ONLY.test(flag) ? onHost(flag) : [flag];
}

const RUNTIMES: Record<string, string> = { MD: "dll", MDd: "dll_dbg", MT: "static", MTd: "static_dbg" };

const MSVC_FLAGS: readonly [RegExp, (match: string[]) => string[]][] = [
  [/^([DUI].*)$/s, ([, flag]) => [`-${flag}`]],
  [/^FI(.*)$/, ([, file]) => ["-include", ...(file ? [file] : [])]],
  [/^(?:external:I|imsvc)(.*)$/, ([, folder]) => ["-isystem", ...(folder ? [folder] : [])]],
  [/^std:c\+\+latest$/, () => ["-std=c++23"]],
  [/^std:(.*)$/, ([, standard]) => [`-std=${standard}`]],
  [/^M[DT]d?$/, ([runtime = ""]) => [`-fms-runtime-lib=${RUNTIMES[runtime]}`]],
  [/^O([12dx])$/, ([, level]) => onHost(level === "d" ? "-O0" : level === "1" ? "-Os" : "-O2")],
  [/^Z[7iI]$/, () => onHost("-g")],
  [/^W[1-3]$/, () => ["-Wall"]],
  [/^W4$/, () => ["-Wall", "-Wextra"]],
  [/^(W0|w)$/, () => ["-w"]],
  [/^WX$/, () => ["-Werror"]],
  [/^GR-$/, () => ["-fno-rtti"]],
  [/^openmp(:.*)?$/, () => ["-fopenmp"]],
  [/^fp:fast$/, () => onHost("-ffast-math")],
  [/^arch:(AVX2?)$/, ([, set = ""]) => [`-m${set.toLowerCase()}`]],
  [/^clang:(.*)$/, ([, flag = ""]) => [flag]],
  [/^c$/, () => ["-c"]],
];

const MSVC_DEFAULTS =
  /^(EH.*|GR|GS|Gd|Gy|Ob\d|Oi|FS|F[dop].*|T[PC]|MP\d*|nologo|bigobj|utf-8|showIncludes|permissive-|fp:precise|Zc:.*|RTC.*|w[de1-4]\d+|external:.*|diagnostics:.*|errorReport:.*)$/;

/** The same for one flag of cl.exe. Undefined for a word that is none, such as a path. */
export function fromMsvc(flag: string): readonly string[] | Dropped | undefined {
  const name = /^[-/](.+)$/s.exec(flag)?.[1];
  if (name === undefined) return undefined;
  for (const [pattern, translate] of MSVC_FLAGS) {
    const match = pattern.exec(name);
    if (match) return translate(match);
  }
  if (MSVC_DEFAULTS.test(name)) return { needless: true, why: "clang builds the same program without it" };
  return flag.startsWith("/") && !name.includes("/") ? lacking("only cl.exe has it") : undefined;
}
