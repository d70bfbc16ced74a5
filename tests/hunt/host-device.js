// Parts of programs about host and device code. programs.js says what a part is.

/** Shared code for a function that branches on the pass. `side` is the only one that may call it. */
const SHARED_CODE = [
  { code: "x += 1;" },
  { code: "x = sqrtf(x * x + 1);" },
  {
    types: "struct W$ { float v; };\n__host__ __device__ inline W$ operator-(W$ a) { return {-a.v}; }",
    code: "x = (-W$ {x}).v;",
  },
  {
    side: "device",
    types: "struct W$ { float v; };\n__device__ inline W$ operator+(W$ a, W$ b) { return {a.v + b.v}; }",
    code: "W$ w{x}; x = (w + w).v;",
  },
  {
    side: "device",
    types: "struct W$ { float v; __device__ float operator[](int) const { return v; } };\ntypedef W$ Row$;",
    code: "Row$ w{x}; x = w[0];",
  },
  {
    side: "device",
    types:
      "struct W$ { float v; __device__ operator float() const { return v; } };\n__host__ __device__ inline W$ wrap$(float v) { return {v}; }",
    code: "x = wrap$(x);",
  },
  {
    side: "device",
    types: "struct W$ { float v; __device__ ~W$() {} };\nstruct Box$ { W$ w; };",
    code: "Box$ b{{x}}; x = b.w.v;",
  },
  {
    side: "device",
    types:
      "struct W$ { float v; };\n__device__ inline W$& operator>>=(W$& a, int) { return a; }\n#define HALVE$(w) w >>= 1",
    code: "W$ w{x}; HALVE$(w); x = w.v;",
  },
  {
    side: "device",
    types:
      "__device__ inline float size$(float* p) { return *p; }\n__host__ __device__ inline float size$(int n) { return n; }",
    code: "x = size$(&x);",
  },
  {
    side: "device",
    types: "struct W$ { float v; __device__ float get() const { return v; } };",
    code: "x = W$ {x}.get();",
  },
  {
    side: "device",
    types:
      "struct W$ { float v[2]; __device__ float* begin() { return v; } __device__ float* end() { return v + 2; } };",
    code: "W$ w{{x, x}}; for (float e : w) x += e;",
  },
  { side: "device", code: "x = __int2float_rn(int(x));" },
  { side: "device", code: "x = __expf(x);" },
  {
    side: "host",
    types: "struct W$ { float v; };\ninline W$ operator*(W$ a, W$ b) { return {a.v * b.v}; }",
    code: "W$ w{x}; x = (w * w).v;",
  },
  { side: "host", code: "std::string s(2, 'a'); x += s.size();" },
  { side: "host", types: "inline float data$(float v) { return v; }", code: "x = data$(x);" },
];

const USES = [
  {},
  {},
  {},
  {
    uses: "template <float (*F)(float)> __device__ float via$(float x) { return F(x); }",
    device: "x = via$<op_f$>(x);",
  },
  {
    uses: "template <float (*F)(float)> __global__ void all$(float* p) { *p = F(*p); }\nvoid go$(float* p) { all$<op_f$><<<1, 1>>>(p); }",
  },
  {
    uses: "template <float (*F)(float)> __global__ void all$(float* p) { *p = F(*p); }\n#define GO$(n) void go$(float* p) { all$<op_##n><<<1, 1>>>(p); }\nGO$(f$)",
  },
  {
    uses: "template <float (*F)(float)> __global__ void all$(float* p) { *p = F(*p); }\n#define CAT$(a, b) a##b\nvoid go$(float* p) { all$<CAT$(op_, f$)><<<1, 1>>>(p); }",
  },
  {
    uses: "template <float (*F)(float)> __global__ void all$(float* p) { *p = F(*p); }\n#define PICK$ op_f$\nvoid go$(float* p) { all$<PICK$><<<1, 1>>>(p); }",
  },
  { uses: "__device__ float (*table$[])(float) = {op_f$, op_f$};", device: "x = table$[1](x);" },
  { uses: "struct Holder$ { float v = op_f$(2); };", device: "x += Holder$().v;" },
  { uses: "__host__ __device__ inline float given$(float v = op_f$(2)) { return v; }", device: "x += given$();" },
  { uses: "#define TWICE$(f, v) f(f(v))", device: "x = TWICE$(op_f$, x);" },
  { device: "x = [](float v) { return op_f$(v); }(x);" },
];

function branching({ pick }) {
  return pick([
    "#ifdef __CUDA_ARCH__\n  x = __saturatef(x);\n#else\n  x = x > 1 ? 1 : x;\n#endif",
    "#if defined(__CUDA_ARCH__)\n  x += threadIdx.x;\n#endif",
    "#if __CUDA_ARCH__ >= 800\n  x *= 8;\n#elif defined(__CUDA_ARCH__)\n  x *= 4;\n#else\n  x *= 2;\n#endif",
    "#ifndef __CUDA_ARCH__\n  x -= 1;\n#endif\n#ifdef OTHER\n  x += 5;\n#endif",
  ]);
}

function freeFunction(random) {
  const { pick, maybe } = random;
  const { types = "", code, side } = pick([SHARED_CODE[0], pick(SHARED_CODE)]);
  const use = side === "host" ? {} : pick(USES);
  const marks = pick(["__host__ __device__", "BOTH$"]);
  const head = `${pick(["inline ", "static ", "static inline ", side ? "inline " : ""])}${marks} float op_f$(float x)`;
  return {
    header: `#define BOTH$ __host__ __device__\n${types}\n${maybe(`${head};`)}\n${head} {\n${branching(random)}\n  ${code}\n  return x;\n}`,
    code: use.uses,
    device: side === "host" ? "" : `x = op_f$(x); ${use.device ?? ""}`,
    host: side === "device" ? "" : "x = op_f$(x);",
    plain: maybe("static bool op_f$ = true;\nbool flag$() { return op_f$; }"),
  };
}

function member(random) {
  const { pick } = random;
  const [declared, made, call] = pick([
    ["S$()", "s", ""],
    ["S$(int)", "s(1)", ""],
    ["S$(int = 0)", "s", ""],
    ["void step()", "s{}", "s.step();"],
    ["void operator()()", "s{}", "s();"],
  ]);
  const isConstructor = call === "";
  const [wrapper, wrapped] = pick([
    ["", ""],
    ["", ""],
    ["typedef S$ Alias$;\nstruct Outer$ { Alias$ part; int n = 0; };", made === "s(1)" ? "" : "Outer$ o; (void)o;"],
    ["struct Heir$ : S$ { using S$::S$; };", `Heir$ ${made === "s" ? "h" : made.replace("s", "h")}; (void)h;`],
    ["#define PART$ S$ part\nstruct Outer$ { PART$; };", made === "s(1)" ? "" : "Outer$ o{}; (void)o;"],
    ["", made === "s(1)" ? "" : "struct Local { S$ part; int n = 1; } l{}; x += l.n;"],
  ]);
  const run = `{ S$ ${made}; ${call} x += s.v; ${wrapped} }`;
  return {
    code: `struct S$ {\n  float v;\n  __host__ __device__ ${declared} {\n  float x = 3;\n${branching(random)}\n  v ${isConstructor ? "=" : "+="} x;\n  }\n};\n${wrapper}`,
    device: run,
    host: run,
  };
}

function lambda({ pick }) {
  const [name, call] = pick([
    ["for_each", "for_each(v.begin(), v.end(), [](auto e) { total$ += e; });"],
    ["for_each", "for_each(v.begin(), v.end(), [=](int e) { total$ += e; });"],
    ["generate", "generate(v.begin(), v.end(), [] { return rand() * 0 + 4; });"],
    ["count_if", 'total$ += count_if(v.begin(), v.end(), [](int e) { return std::to_string(e) == "1"; });'],
  ]);
  return {
    code: `namespace lambdas$ {\n${pick(["using namespace std;", "", `using std::${name};`])}\nint total$;
template <class F> __global__ void each$(F f) { f(threadIdx.x); }
template <class F> void ${name}(int begin, int end, F f) { each$<<<1, end - begin>>>(f); }
void clear$(float* p) { ${name}(0, 4, [=] __device__ (int i) { p[i] = 0; }); }
int sum$() { std::vector<int> v{1, 2}; ${call} return total$ + v[0]; }\n}`,
    host: "x += lambdas$::sum$();",
  };
}

function macroOfOnePass({ pick, maybe }) {
  return {
    header: `#if ${pick(["defined(__CUDA_ARCH__)", "defined(__CUDACC__) && defined(__CUDA_ARCH__)"])}
#define SIDE$ ${pick(["__device__", "__host__ __device__"])}\n#else\n#define SIDE$\n#endif
SIDE$ inline float wrap$(float x) { return x + 7; }\n${maybe("struct Cell$ { float v; SIDE$ float twice() const { return 2 * v; } };")}`,
    device: "x = wrap$(x);",
  };
}

function declarations({ pick }) {
  const [first, second, onHost] = pick([
    ["__host__ __device__", "", true],
    ["__device__", "", false],
    ["__host__", "__device__", true],
    ["", "__host__ __device__", true],
  ]);
  return {
    header: `struct Ray$ { float v; ${first} float length() const; };`,
    code: `${second} float Ray$::length() const { return v + 2; }`,
    device: "x = Ray$ {x}.length();",
    host: onHost ? "x = Ray$ {x}.length();" : "",
    plain: pick([
      "",
      "namespace other$ { struct Ray$ { float length() const; }; float Ray$::length() const { return 1; } }",
    ]),
  };
}

function sharedObject({ pick }) {
  const read = pick([
    "x += tile[0].v;",
    "x += [=](int i) { return LOAD$(i); }(0);",
    "x += [&](int i) { return LOAD$(i); }(0);",
    "x += LATER$(tile[1].v);",
    "struct Peek { static __device__ float at() { return tile[0].v; } }; x += Peek::at();",
  ]);
  return {
    code: `struct Bin$ { float v = 0; };\n#define LOAD$(i) tile[i].v\n#define LATER$(e) [=] { return e; }()
__device__ float stage$(float x) {\n  __shared__ Bin$ tile[32];\n  tile[threadIdx.x].v = x;\n  __syncthreads();\n  ${read}\n  return x;\n}`,
    device: "x = stage$(x);",
  };
}

export const HOST_DEVICE = [
  freeFunction,
  freeFunction,
  freeFunction,
  member,
  lambda,
  macroOfOnePass,
  declarations,
  sharedObject,
];
