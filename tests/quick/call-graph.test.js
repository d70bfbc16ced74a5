import { describe, expect, test } from "@jest/globals";
import { parseSources } from "../../src/index.ts";
import { sandbox } from "../support/sandbox.js";

async function graphOf(files, { target, ...options } = {}) {
  const project = await parseSources(typeof files === "string" ? { "a.cu": files } : files, target);
  return project.callGraph(options);
}

const label = ({ name, lambda }) =>
  lambda ? `λ${/\/\*(\w+)\*\//.exec(lambda.file.text.slice(lambda.start, lambda.end))?.[1]}` : name;
const withDoubt = ({ callable, doubt }) => label(callable) + (doubt ? `?${doubt}` : "");
const named = (graph, name) => [...graph.deviceCode.values()].find(({ callable }) => callable.name === name);

/** The unmarked functions and lambdas that are device code. A lambda goes by the first comment in it. */
async function reached(files, options) {
  const { deviceCode } = await graphOf(files, options);
  const unmarked = [...deviceCode.values()].filter(({ callable }) => callable.marking.space === "unmarked");
  return unmarked.map(withDoubt).sort().join(" ");
}

const crossing = async (files, options) => (await graphOf(files, options)).crossings.map(withDoubt).sort().join(" ");

describe("device code", () => {
  test.each([
    [
      "calls, but not callers",
      "int a(); int b() { return a(); } int c() { return b(); } __global__ void k() { b(); }",
      "a b",
    ],
    [
      "a __device__ function is a root, a host and device one is not",
      "int a(); int b(); __device__ int d() { return a(); } __host__ __device__ int e() { return b(); }",
      "a",
    ],
    [
      "namespaces",
      "namespace x { int f(); } namespace y { int f(); int g(); } namespace z = y; using namespace y; __global__ void k() { z::f(); g(); }",
      "y::f y::g",
    ],
    ["argument-dependent lookup", "namespace n { struct V {}; int f(V); } __global__ void k(n::V v) { f(v); }", "n::f"],
    [
      "a loop's variable hides one only in the loop",
      "int f(); __global__ void k(int x) { for (int f = 0; f < 2; f++) x++; f(); }",
      "f",
    ],
    [
      "an aligned local class is no call",
      "int L(int); __global__ void k() { struct alignas(8) L { int a; }; L l{1}; L{2}; }",
      "",
    ],
    ["a local hides a function", "int f(); template <class F> __global__ void k(F f) { f(); }", ""],
    [
      "members through fields, pointers, results and bases",
      "struct B { int b(); }; struct A : B { int a(); int no(); }; struct H { A* p; A& get(); }; __global__ void k(H h) { h.p->a(); auto& r = h.get(); r.b(); }",
      "A::a B::b H::get",
    ],
    [
      "operators",
      "struct V { V operator+(V); V operator-(V); V operator-(); int operator[](int); }; V operator*(float, V); __global__ void k(V a) { (a + 2.f * a)[0]; }",
      "V::operator+ V::operator[] operator*",
    ],
    [
      "constructors, destructors and those of members",
      "struct M { M(); ~M(); }; struct S { M m; S(int) {} S(int, int); }; __global__ void k() { S s(1); }",
      "M::M M::~M S::S",
    ],
    [
      "conversions",
      "struct S { operator float(); operator int(); }; __global__ void k(S* s) { float f = *s; }",
      "S::operator float",
    ],
    [
      "a placeholder that becomes an unknown type",
      "struct Low { template <class T> operator T(); }; template <class I> __global__ void k(I init) { decltype(foreign()) x = init; } void go() { k<<<1, 1>>>(Low{}); }",
      "Low::operator T",
    ],
    [
      "a placeholder that any of the overloads must convert",
      "struct Low { template <class T> operator T(); }; __device__ void f(int); __device__ void f(float); __global__ void k() { f(Low{}); }",
      "Low::operator T",
    ],
    [
      "template arguments",
      "struct A { static int f(); }; struct B { static int f(); }; template <class T> __global__ void k() { T::f(); } void go() { k<A><<<1, 1>>>(); }",
      "A::f",
    ],
    [
      "a functor",
      "struct F { void operator()(int); }; template <class G> __global__ void k(G g) { g(1); } template <class G> void run(G g) { k<<<1, 1>>>(g); } void go() { run(F{}); }",
      "F::operator()",
    ],
    [
      "macros",
      "int a(int); int b_x(); int no();\n#define CALL(n, x) a(n##_x()) + sizeof(x)\n__global__ void k() { CALL(b, no()); }",
      "a b_x",
    ],
    [
      "the device pass",
      "int a(); int b(); int c(); __global__ void k() {\n#ifdef __CUDA_ARCH__\na();\n#else\nb();\n#endif\n#ifdef DEBUG\nc();\n#endif\n}",
      "a c?condition",
    ],
    ["NV_IF_TARGET", "int a(); int b(); __global__ void k() { NV_IF_TARGET(NV_IS_HOST, (a();), (b();)) }", "b"],
    [
      "overloads that the arguments settle",
      "int a(); int b(); int f(int) { return a(); } int f(float) { return b(); } __global__ void k(float x) { f(x); }",
      "b f",
    ],
    [
      "a template that cannot be deduced",
      "template <class T> struct A { A(T); }; template <class T> struct B {}; int no(); template <class T> int f(A<T>) { return no(); } template <class T> int f(B<T>); __global__ void k(B<int> b) { f(b); }",
      "f",
    ],
    [
      "overloads that they do not",
      "int f(int); int f(float); __global__ void k() { f(foreign()); }",
      "f?overload f?overload",
    ],
    [
      "virtual calls",
      "struct B { virtual int f(); }; struct D : B { int f() override; }; __global__ void k(B* b) { b->f(); }",
      "B::f D::f",
    ],
    ["a device lambda", "int a(); int b(); void go() { b(); foreign([=] __device__ { a(); }); }", "a"],
  ])("%s", async (_, text, expected) => expect(await reached(text)).toBe(expected));

  test("programs that share no header do not share functions", async () => {
    const graph = await graphOf({
      "a.cu": "static int f() { return 1; } __global__ void k() { f(); }",
      "b.cu": "static int f() { return 2; }",
    });
    expect([...graph.deviceCode.keys()].filter(({ place }) => place.file.path.endsWith("b.cu"))).toEqual([]);
  });

  test("SYCL kernels, and a definition in another unit", async () => {
    const files = {
      "a.cpp":
        "int f(int); struct K { void operator()(); }; void go(sycl::queue q) { q.submit([&](auto& h) { /*group*/ h.parallel_for<class N>(8, [=](auto i) { /*k*/ f(i); }); }); q.single_task(K{}); }",
      "b.cpp": "int g(); int f(int) { return g(); }",
    };
    expect(await reached(files, { target: "sycl" })).toBe("K::operator() f g λk");
  });

  test("par_unseq callables, with hipstdpar only", async () => {
    const text =
      "void f(int); void g(int); void go(int* p) { std::for_each(std::execution::par_unseq, p, p, [](int x) { /*a*/ f(x); }); std::for_each(std::execution::seq, p, p, g); }";
    expect(await reached(text, { target: "hip", hipstdpar: true })).toBe("f λa");
    expect(await reached(text, { target: "hip" })).toBe("");
  });

  test("chains start at a kernel, and uses tell launches, globals and recursion", async () => {
    const graph = await graphOf(
      "int count; __global__ void child(); __device__ void d() { child<<<1, 1>>>(); count++; d(); } __global__ void k() { d(); }",
    );
    const { chain, uses, isRecursive } = named(graph, "d");
    expect(chain.map(({ message }) => message)).toEqual(["k is a kernel", "k calls d"]);
    expect(uses.filter(({ name }) => name !== "child").map(({ kind, name }) => `${kind} ${name}`)).toEqual([
      "variable count",
      "call d",
    ]);
    expect(uses.find(({ kind }) => kind === "launch").callees.map(label)).toEqual(["child"]);
    expect([isRecursive, named(graph, "k").isRecursive]).toEqual([true, false]);
  });

  test("a long chain and a deep expression need no deep stack", async () => {
    const chain = Array.from({ length: 3000 }, (_, index) => `auto f${index + 1}() { return f${index}(); }`).join("\n");
    const deep = `${"(".repeat(1500)}1${")".repeat(1500)}${" + 1".repeat(20000)}`;
    const graph = await graphOf(`int f0();\n${chain}\n__global__ void k() { int x = f3000() + ${deep}; }`);
    expect(named(graph, "f0").chain[0].callable.name).toBe("k");
  });
});

describe("lambdas that cross", () => {
  const KERNEL = "template <class F> __global__ void k(F f) { f(); }\n";
  test.each([
    [
      "directly and through a variable",
      "void go() { auto a = [] { /*a*/ }; auto b = [] { /*b*/ }; b(); k<<<1, 1>>>(a); k<<<1, 1>>>([] { /*c*/ }); }",
      "λa λc",
    ],
    [
      "through one parameter of a forwarder",
      "template <class A, class... B> void run(A a, B&&... b) { a(); k<<<1, 1>>>(std::forward<B>(b)...); } void go() { run([] { /*a*/ }, [] { /*b*/ }); }",
      "λb",
    ],
    [
      "through a launch macro",
      "#define RUN(f) hipLaunchKernelGGL(HIP_KERNEL_NAME(k), 1, 1, 0, 0, f)\nvoid go() { RUN([] { /*a*/ }); }",
      "λa",
    ],
    [
      "through launchers that return lambdas",
      "auto launch() { return [](auto f) { /*no*/ k<<<1, 1>>>([=] { /*wrap*/ [&] { /*in*/ f(); }(); }); }; } void go() { launch()([] { /*a*/ }); }",
      "λa λwrap",
    ],
    [
      "inside an object",
      "template <class F> struct W { F f; __device__ void operator()() { f(); } }; template <class F> W<F> wrap(F f) { return {f}; } void go() { k<<<1, 1>>>(wrap([] { /*a*/ })); }",
      "λa",
    ],
    [
      "a helper that both sides use keeps them apart",
      "template <class F> __host__ __device__ void call(F f) { f(); } void go() { call([] { /*host*/ }); k<<<1, 1>>>([] { /*a*/ call([] { /*in*/ }); }); }",
      "λa",
    ],
    [
      "one that a host and device function makes on the device stays there",
      "__host__ __device__ auto make(int n) { return [&] { /*no*/ }; } __global__ void user() { make(1)(); } void go() { auto h = make(2); k<<<1, 1>>>([] { /*a*/ }); }",
      "λa",
    ],
    [
      "Thrust on the device only",
      "void go(int* p) { thrust::device_vector<int> d; thrust::host_vector<int> h; thrust::for_each(d.begin(), d.end(), [] { /*a*/ }); thrust::for_each(h.begin(), h.end(), [] { /*b*/ }); thrust::sort(thrust::device, p, p, [] { /*c*/ }); thrust::sort(p, p, [] { /*d*/ }); }",
      "λa λc",
    ],
  ])("%s", async (_, text, expected) => expect(await crossing(KERNEL + text)).toBe(expected));

  test("captures", async () => {
    const graph = await graphOf(
      `${KERNEL}struct S { int m; void go(int a, int b, int unused) { k<<<1, 1>>>([&, b] { int c = a + b + m; }); } };`,
    );
    expect(graph.crossings[0].captures.map(({ name, isByReference }) => (isByReference ? "&" : "") + name)).toEqual([
      "b",
      "&a",
      "&this",
    ]);
  });
});

test("in a header that no source file includes, a template is read if it calls an unmarked function", async () => {
  const header = (marks) => `${marks}inline int twice(int x) { return 2 * x; }
template <class T> __global__ void scale(T* p) { *p = twice(*p); }
`;
  const project = sandbox({ "scale.cuh": header("") });
  await project.clangify("migrate", ".", "--write");
  expect(project.read("scale.cuh")).toBe(header("__host__ __device__ "));
});

test("a variadic function that calls its overload with one more argument is followed to an end", async () => {
  const text = `struct Serial {};
template <class Executor, class F, class... Args> void invoke(Executor&& executor, F&& f, Args&&... args) { f(args...); }
template <class F, class... Args> void invoke(F&& f, Args&&... args) { Serial serial; invoke(serial, f, args...); }
int work(int);
struct Job { __device__ void operator()(int x, int y) const { work(x + y); } };
__global__ void k() { invoke(Job{}, 1, 2); }`;
  expect(await reached(text)).toMatch(/\bwork\b/);
});
