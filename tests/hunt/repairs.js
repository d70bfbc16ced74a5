// Parts of programs that nvcc accepts and clang refuses. `OTHER` is defined in the configuration that clangify never sees.

const either = (name, usual, other) => [
  `#ifdef OTHER\ntypedef ${other} ${name};\n#else\ntypedef ${usual} ${name};\n#endif`,
  `#ifdef OTHER\n#define ${name} ${other}\n#else\n#define ${name} ${usual}\n#endif`,
  `#ifdef OTHER\nusing base${name} = ${other};\n#else\nusing base${name} = ${usual};\n#endif\nusing ${name} = base${name};`,
  `typedef ${usual} ${name};`,
];

function narrowing({ pick }) {
  const [types, body] = pick([
    ["struct Vec$ { real$ a, b; };", "Vec$ v = {d * 0.1, 0}; return v.a;"],
    ["struct Vec$ { real$ a, b; };\ninline Vec$ make$(double d) { return {d / 3, 1}; }", "return make$(d).a;"],
    ["", "real$ v[] = {d / 7, 2}; return v[0];"],
    ["template <class T> struct Vec$ { T a, b; };", "Vec$<real$> v{d / 3, 1}; return v.a;"],
    [
      "#ifdef OTHER\nstruct Vec$ { double a, b; };\n#else\nstruct Vec$ { float a, b; };\n#endif",
      "Vec$ v{d / 3, 1}; return v.a;",
    ],
    [
      "struct Vec$ {\n#ifdef OTHER\n  double a;\n#else\n  float a;\n#endif\n  int n;\n};",
      "Vec$ v{d / 3, 1}; return v.a;",
    ],
    ["#ifdef OTHER\ntypedef double2 Vec$;\n#else\ntypedef float2 Vec$;\n#endif", "Vec$ v = {d / 3, 1}; return v.x;"],
    ["template <class T> double third$(double d) { T v[] = {d / 3}; return v[0]; }", "return third$<real$>(d);"],
    ["#define THIRD$(v, d) real$ v[] = {d / 3}", "THIRD$(v, d); return v[0];"],
    ["struct Vec$ { real$ a, b; };", "typedef int real$$; Vec$ v{d / 3, real$$(1)}; return v.a;"],
    ["struct Vec$ { real$ a, b; };\ninline double first$(Vec$ v) { return v.a; }", "return first$({d / 3, 1});"],
    ["namespace inner$ { struct Vec { real$ a, b; }; }", "inner$::Vec v[] = {{d / 3, 1}, {2, d}}; return v[0].a;"],
    ["", "int n = int(d) + 3; uint2 v = {n, n + 1}; return v.y;"],
    ["", "std::array<real$, 2> v = {d / 3, 1}; return v[0];"],
  ]);
  return {
    header: `${pick(either("real$", "float", "double"))}\n${types}`,
    code: `double narrow$(double d) {\n  ${body}\n}`,
    host: "x += 1e9 * (narrow$(1) - float(narrow$(1))) + narrow$(1);",
  };
}

function variableArray({ pick }) {
  const [types, read] = pick([
    ["typedef int Item$;", "a[1]"],
    ["namespace grid$ { using Item$ = int; }\nstruct Item$ { int id = -1; };", "a[1].id"],
    [
      "struct Full$ { int id = -1; operator int() const { return id; } };\n#ifdef OTHER\ntypedef Full$ Item$;\n#else\ntypedef int Item$;\n#endif",
      "a[1]",
    ],
    [
      "struct Full$ { int id = -1; operator int() const { return id; } };\n#ifdef OTHER\n#define Item$ Full$\n#else\n#define Item$ int\n#endif",
      "a[1]",
    ],
    ["struct Pair$ { int id; };\ntypedef int Pair$::*Item$;", "(a[1] == nullptr)"],
  ]);
  return {
    header: types,
    code: `int second$(int n) {\n  Item$ a[n] = {};\n  return ${read};\n}`,
    host: "x += second$(3);",
    plain: pick(["", "namespace other$ { typedef float Item$; }"]),
  };
}

function pointer({ pick }) {
  const [usual, other, body] = pick([
    ["float*", "long", "return h > 0;"],
    ["float*", "long", "return h <= 0;"],
    ["float*", "float", "return (int)h;"],
    ["void*", "float*", "return *(float*)(h + 8);"],
    ["void*", "float*", "h += 4; return *(float*)h;"],
  ]);
  const argument = other.endsWith("*") ? "(handle$)p" : "*(handle$*)p";
  return {
    header: pick(either("handle$", usual, other)),
    code: `__device__ float probe$(handle$ h) { ${body} }`,
    device: `x += probe$(${argument});`,
  };
}

function cases({ pick }) {
  const [first, second] = pick([
    ["int one = p[1];\n      x += one;\n      break;", "x += 2;"],
    ["int one = p[1];\n      x += one;", "x += 2;"],
    ["int one = p[1];\n      x += one;\n      break;", "SET$(4); x += GET$;"],
    ["typedef int Step;\n      Step one = p[1];\n      x += one;\n      break;", "x += Step(2.5f);"],
  ]);
  return {
    code: `typedef float Step;\n__device__ int one;\n#define SET$(v) one = v\n#define GET$ one
__device__ float choose$(float* p, float x) {\n  switch (int(p[2])) {\n    case 0:\n      ${first}\n    default:\n      ${second}\n  }\n  return x;\n}`.replace(
      /\b(one|Step)\b/g,
      "$1$$",
    ),
    device: "x = choose$(p, x);",
  };
}

function library({ pick }) {
  return pick([
    { code: "long least$(long n) { return min(n, 7L); }", host: "x += least$(9);" },
    { code: "double most$(float a) { return max(a, 2.5); }", host: "x += most$(1);" },
    { device: "{ auto t = threadIdx; x += t.x; }" },
    {
      code: "__device__ unsigned area$(dim3 d) { return d.x * d.y; }\n__device__ unsigned area$(uint3) { return 0; }",
      device: "x += area$(blockDim);",
    },
    { code: "int release$() { return __CUDACC_VER_MAJOR__; }", host: "x += release$();" },
    {
      code: "int modern$() {\n#if __CUDACC_VER_MAJOR__ >= 8\n  return 1;\n#else\n  return 0;\n#endif\n}",
      host: "x += modern$();",
    },
  ]);
}

function newerStandard({ pick }) {
  const shape = "template <class T> struct Shape$ { static constexpr int width() { return sizeof(T); } };";
  const [code, call] = pick([
    ["double half$(auto v) { return v / 2; }", "half$(real$(5))"],
    ["double half$(const auto& v);\ndouble half$(const auto& w) { return w / 2; }", "half$(real$(5))"],
    ["typedef int VType;\ndouble half$(auto v) { return VType(v) / 2; }", "half$(real$(5.5))"],
    ["template <int N> double part$(auto v) { return v / N; }", "part$<2>(real$(5))"],
    [
      `${shape}\ntemplate <class T> struct Row$ : Shape$<T> { int get() { constexpr int w = this->width(); return w; } };`,
      "Row$<real$>().get()",
    ],
  ]);
  return { header: pick(either("real$", "float", "long")), code, host: `x += ${call};` };
}

function lateDefault({ pick }) {
  const [overload, call] = pick([
    ["", "at(1, 3)"],
    ["double at(double v) { return v; }", "at(1.5)"],
  ]);
  return {
    code: `template <class T> struct Table$ { double at(T v, int by); ${overload} };
template <class T> double Table$<T>::at(T v, int by = 2) { return v * by; }`,
    host: `x += Table$<int>().${call};`,
  };
}

export const REPAIRS = [
  narrowing,
  narrowing,
  narrowing,
  variableArray,
  pointer,
  cases,
  library,
  newerStandard,
  lateDefault,
];
