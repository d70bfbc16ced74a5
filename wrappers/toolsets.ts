// What the toolsets declare, for those who do not have their headers at hand.
import { UserError } from "../src/unstable.ts";
import type { HostFunction, Named, Toolset } from "./model.ts";
import { plainDeclaration } from "./overloads.ts";

/** Values of `_MSVC_STL_UPDATE`, from `since` up to but not including `until`. */
interface Releases {
  readonly since?: number;
  readonly until?: number;
}

type Row = readonly [names: string, releases?: Releases];

/** One name covers all updates of a Visual Studio; where they differ, the wrappers ask the preprocessor. */
const TOOLSETS: Readonly<Record<string, Releases>> = {
  vs2019: { until: 202108 },
  vs2022: { since: 202108, until: 202505 },
  vs2026: { since: 202505 },
};

const VS_16_8 = 202008;
const VS_16_9 = 202011;
const VS_16_10 = 202104;
const VS_17_2 = 202203;
const VS_17_4 = 202208;
const VS_17_8 = 202308;
const VS_17_11 = 202405;
const AFTER_14_50 = 202509;

const YMATH_FUNCTIONS: readonly Row[] = [
  ["_Cosh _Sinh _Exp _FCosh _FSinh _FExp _LCosh _LDtest _LSinh _LExp"],
  ["_Dtest _FDtest", { until: VS_17_4 }],
];

const YMATH_CONSTANTS: readonly Row[] = [
  ["_Denorm _Hugeval _Inf _Nan _Snan _FDenorm _FInf _FNan _FSnan _LDenorm _LInf _LNan _LSnan", { until: VS_17_4 }],
];

const INCLUDES = ["yvals_core.h", "cmath", "cstdint", "limits", "sstream", "type_traits", "xutility", "ymath.h"];
const X86_INCLUDES: readonly Row[] = [["__msvc_bit_utils.hpp intrin.h", { since: AFTER_14_50 }]];
const X86 = "(defined(_M_IX86) || defined(_M_X64)) && !defined(_M_ARM64EC)";

const HELPERS: readonly Row[] = [
  ["atan2l copysignl cosl expl fabsl hypotl ldexpl logl powl sinl sqrtl tanl signbit"],
  ["_Bit_cast", { since: VS_16_8, until: VS_17_4 }],
  ["_Float_abs _Is_finite _Is_inf _Is_nan _Is_signaling_nan", { since: VS_16_9, until: VS_17_4 }],
  ["swap ilogb scalbn _Sqr_x2", { since: VS_16_9 }],
];

function overlap(a: Releases, b: Releases): Required<Releases> | undefined {
  const since = Math.max(a.since ?? 0, b.since ?? 0);
  const until = Math.min(a.until ?? Infinity, b.until ?? Infinity);
  return since < until ? { since, until } : undefined;
}

function select(rows: readonly Row[], toolset: Releases, ...others: string[]): Named[] {
  return rows.flatMap(([names, releases = {}]) => {
    const shared = overlap(releases, toolset);
    if (!shared) return [];
    const tests = [...others];
    if (shared.since > (toolset.since ?? 0)) tests.push(`_MSVC_STL_UPDATE >= ${shared.since}L`);
    if (shared.until < (toolset.until ?? Infinity)) tests.push(`_MSVC_STL_UPDATE < ${shared.until}L`);
    return names.split(" ").map((name) => ({ name, condition: tests.join(" && ") || undefined }));
  });
}

function ymathFunctions(toolset: Releases): HostFunction[] {
  const eras = [
    { releases: { until: VS_17_8 }, exceptions: "" },
    { releases: { since: VS_17_8 }, exceptions: "noexcept" },
  ];
  return eras.flatMap(({ releases, exceptions }) => {
    const rows = YMATH_FUNCTIONS.flatMap(([names, declared = {}]): Row[] => {
      const shared = overlap(declared, releases);
      return shared ? [[names, shared]] : [];
    });
    return select(rows, toolset).map((named) => ({
      ...plainDeclaration(named),
      convention: "__CLRCALL_PURE_OR_CDECL",
      exceptions,
    }));
  });
}

/** The table is not the toolset, so a header that it lacks must not stop the build. */
function ifPresent({ name, condition }: Named): Named {
  return { name, condition: [condition, `__has_include(<${name}>)`].filter(Boolean).join(" && ") };
}

/** Takes `vs2022`, `VS-2022`, `2022`, and `latest` or `newest` for the last one. */
export function builtInToolset(name: string): Toolset {
  const names = Object.keys(TOOLSETS);
  const key = /^(latest|newest)$/i.test(name) ? (names.at(-1) as string) : name.replace(/^(vs[- ]?)?/i, "vs");
  const toolset = TOOLSETS[key];
  if (!toolset) throw new UserError(`there is no toolset "${name}": choose ${names.join(", ")} or latest`);
  return {
    ymath: { name: "ymath.h", functions: ymathFunctions(toolset), constants: select(YMATH_CONSTANTS, toolset) },
    includes: [...INCLUDES.map((name) => ({ name })), ...select(X86_INCLUDES, toolset, X86)].map(ifPresent),
    helpers: select(HELPERS, toolset),
    takesClangForOldNvcc: overlap({ since: VS_16_10, until: VS_17_2 }, toolset) !== undefined,
    hasConstexprComparisons: overlap({ since: VS_17_11 }, toolset) !== undefined,
  };
}
