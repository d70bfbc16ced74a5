import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import { sandbox } from "./support/sandbox.js";
import { windowsProject } from "./wrappers/msvc.js";

const fromHeaders = (project, ...args) =>
  project.clangify("wrappers", "--msvc-include", "msvc", "--out", "out", ...args);
const fromTable = (project, name, ...args) => project.clangify("wrappers", "--toolset", name, "--out", "out", ...args);
const contents = (project) =>
  Object.fromEntries(readdirSync(project.path("out")).map((name) => [name, project.read(`out/${name}`)]));
const overloaded = (text) => [...text.matchAll(/^#define __CLANGIFY_HAS_(\w+)/gm)].map(([, name]) => name);
const edit = (project, name, from, to) => project.write(name, project.read(name).replace(from, to));

describe("reading a toolset", () => {
  test("overloads follow what it declares, and how", async () => {
    const [older, newer] = [windowsProject("vs2019"), windowsProject("vs2026")];
    const { code, stderr } = await fromHeaders(older);
    expect(code).toBe(0);
    expect(stderr).toMatch(/^msvc\/ymath.h:6:30: note: _Feraise has no known device body; it stays host-only$/m);
    expect(await fromHeaders(newer)).toMatchObject({ code: 0, stderr: expect.not.stringMatching(/note|warning/) });

    const [old, recent] = [contents(older), contents(newer)];
    expect(overloaded(recent["ymath.h"]).join(" ")).toBe(
      "_FCosh _FSinh _FExp _Cosh _Sinh _Exp _LCosh _LSinh _LExp _LDtest",
    );
    expect(overloaded(old["ymath.h"])).toContain("_FDtest");
    expect(old["ymath.h"]).toContain(
      'extern "C" {\n__CLANGIFY_PREFERRED double __CLRCALL_PURE_OR_CDECL _Cosh(double __x, double __y) {',
    );
    expect(recent["ymath.h"]).toContain("__CLRCALL_PURE_OR_CDECL _Cosh(double __x, double __y) noexcept {");
    expect([old, recent].map((files) => files["ymath.h"].includes("_LSnan"))).toEqual([true, false]);
    expect([old, recent].map((files) => files.complex.includes("_Is_nan"))).toEqual([true, false]);
    expect([old, recent].map((files) => "yvals_core.h" in files)).toEqual([true, false]);
    expect(recent.complex).toContain("#if !defined(_M_ARM64) && defined(_M_X64)\n#include <xisa>");
    expect(recent.complex).not.toContain("xcomplex");
  });

  test("CRLF, a BOM and legacy comments change nothing", async () => {
    const [clean, saved] = [windowsProject("vs2019"), windowsProject("vs2019")];
    for (const name of readdirSync(saved.path("msvc")))
      saved.write(
        `msvc/${name}`,
        `\xef\xbb\xbf// caf\xe9\n${saved.read(`msvc/${name}`)}`.trimEnd().replaceAll("\n", "\r\n"),
      );
    await fromHeaders(clean);
    await fromHeaders(saved);
    expect(contents(saved)).toEqual(contents(clean));
  });

  test("what it does not know is named, and gets no body", async () => {
    const project = windowsProject("vs2026");
    edit(project, "msvc/ymath.h", "_END_EXTERN", "double _Tanh(double);\nextern double _Xbig;\n$&");
    edit(project, "msvc/ymath.h", "_FExp(float*, float, short)", "_FExp(float*, double, short)");
    edit(project, "msvc/xutility", "_STD_END", "inline bool _Is_odd(double) { return false; }\nextern int _Mode;\n$&");
    edit(project, "msvc/complex", "if (x < y)", "if (_Is_odd(_CSTD _Tanh(_Xbig)) || _Mode || _CSTD _dlog(x, 0))");
    const { code, stderr } = await fromHeaders(project);
    expect(code).toBe(1);
    expect(stderr.match(/(?<=warning: )\w+/g).sort()).toEqual(["_FExp", "_Is_odd", "_Mode", "_Tanh", "_Xbig", "_dlog"]);
    expect(stderr).toContain(
      "_FExp is declared as short(float*, double, short), but its device body is for short(float*, float, short)",
    );
    expect(Object.values(contents(project)).join()).not.toMatch(/_FExp|_Is_odd|_Mode|_Tanh|_Xbig|_dlog/);
  });
});

test("--header keeps each function's namespace, linkage, convention and condition", async () => {
  const header = `#include "config.h"
#ifndef VENDOR_MATH
#define VENDOR_MATH
namespace vendor {
VENDOR_API long double VENDOR_CALL expm1l(const long double x) VENDOR_NOTHROW;
}
#ifdef VENDOR_TESTS
extern "C" short __stdcall _dtest(const double*) throw();
#endif
#if 0
long double cosl(long double);
#endif
double cos(double);
constexpr double _chgsign(double x) { return -x; }
struct Angle { long double sinl(long double); };
double vendor_gamma(double);
short _dclass(double);
__device__ short _dclass(double);
#endif
`;
  const config =
    "#define VENDOR_API __declspec(dllimport)\n#define VENDOR_CALL __cdecl\n#define VENDOR_NOTHROW noexcept\n";
  const project = sandbox({ "lib/vendor/math.h": header, "lib/vendor/config.h": config });
  const { code, stderr } = await project.clangify(
    "wrappers",
    "--msvc-include",
    "lib",
    "--header",
    "vendor/math.h",
    "--out",
    "out",
  );
  expect(code).toBe(0);
  expect(stderr.match(/(?<=note: )\w+/g)).toEqual(["vendor_gamma"]);
  const wrapper = project.read("out/vendor/math.h");
  expect(overloaded(wrapper)).toEqual(["vendor_expm1l", "_dtest"]);
  expect(wrapper).toContain("#include_next <vendor/math.h>");
  expect(wrapper).toContain(
    '"C++" {\nnamespace vendor {\n__CLANGIFY_DEVICE long double VENDOR_CALL expm1l(long double __x) VENDOR_NOTHROW {',
  );
  expect(wrapper).toMatch(
    /#if defined\(VENDOR_TESTS\)\n(#.*\n)*extern "C" {\n\w+ short __stdcall _dtest\(const double\* __x\) throw\(\) {/,
  );
  expect(wrapper).not.toContain("VENDOR_MATH)");
});

describe("the output folder", () => {
  test("without --out the result is a diff that git applies, and nothing is written", async () => {
    const [project, written] = [sandbox({ "out/.keep": "" }), sandbox({ "out/.keep": "" })];
    const { code, stdout } = await project.clangify("wrappers", "--toolset", "2019");
    expect([code, readdirSync(project.folder)]).toEqual([0, ["out"]]);
    project.write("wrappers.patch", stdout);
    expect(await project.run(["git", "apply", "--directory=out", "wrappers.patch"])).toMatchObject({ code: 0 });
    await fromTable(written, "vs2019");
    expect(contents(project)).toEqual(contents(written));
  });

  test("--check finds missing, edited and obsolete files, and a run mends them", async () => {
    const project = sandbox();
    expect(await fromTable(project, "vs2019", "--check")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("is missing"),
    });
    expect(existsSync(project.path("out"))).toBe(false);
    await fromTable(project, "vs2019");
    edit(project, "out/complex", /\n/g, "\r\n");
    expect(await fromTable(project, "vs2019", "--check")).toMatchObject({ code: 0 });

    const { code, stderr } = await fromTable(project, "vs2026", "--check");
    expect(code).toBe(1);
    expect(stderr).toMatch(/ymath.h is stale\n.*yvals_core.h is obsolete/);
    project.write("out/notes.txt", "mine");
    await fromTable(project, "vs2026");
    expect(Object.keys(contents(project)).join(" ")).toBe(
      "__clangify_math.h clangify-wrappers.cmake cmath complex notes.txt ymath.h",
    );
    expect(await fromTable(project, "latest", "--check")).toMatchObject({ code: 0 });
  });

  test("somebody else's file stops the whole run", async () => {
    const project = sandbox({ "out/ymath.h": "// mine\n", "elsewhere.h": "// Generated by clangify wrappers.\n" });
    symlinkSync("../elsewhere.h", project.path("out/complex"));
    const before = contents(project);
    const { code, stderr } = await fromTable(project, "vs2022");
    expect(code).toBe(2);
    expect(stderr).toContain("clangify did not write out/complex, out/ymath.h");
    expect(contents(project)).toEqual(before);
  });
});

test.each([
  [[], /give --msvc-include DIR, --toolset NAME/],
  [["--msvc-include", "nowhere"], /looked for ymath.h and complex, and it does not exist/],
  [["--msvc-include", "gcc"], /gcc is no MSVC include folder: looked for ymath.h and complex, and it has no ymath.h/],
  [["--msvc-include", "vc"], /Did you mean vc\/include\?/],
  [["--msvc-include", "vc/include"], /its ymath.h declares no function/],
  [["--msvc-include", "wide"], /cannot read .*complex: .*UTF-16/],
  [["--msvc-include", "gcc", "--toolset", "2022"], /mutually exclusive/],
  [["--toolset", "2017"], /there is no toolset "2017": choose vs2019, vs2022, vs2026/],
  [["--toolset", "2022", "--check"], /--check needs the folder/],
  [["--toolset", "2022", "--out", "gcc/complex"], /is not a folder/],
  [["--toolset", "2022", "--header", "gcc/cmath"], /the name cmath is taken/],
  [["--header", "absent.h"], /cannot find the header absent.h/],
])("wrappers %j is refused", async (args, message) => {
  const empty = ["gcc/complex", "gcc/cmath", "vc/include/ymath.h", "vc/include/complex", "wide/ymath.h"].map((name) => [
    name,
    "",
  ]);
  const project = sandbox({ ...Object.fromEntries(empty), "wide/complex": "\xff\xfe/\0/\0" });
  expect(await project.clangify("wrappers", ...args)).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});
