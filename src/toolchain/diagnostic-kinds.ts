// The one place that knows clang's English. Rules ask for a kind, and a test provokes each kind on each supported clang.
import type { DiagnosticMessage } from "./diagnostic.ts";

export interface DiagnosticKind<Field extends string = string> {
  /** Its named groups are the fields. */
  readonly patterns: readonly RegExp[];
  /** A CUDA unit that provokes it, as an error or as a note of one. */
  readonly example: string;
  /** What the example's fields must be. */
  readonly fields: Readonly<Record<Field, string>>;
  /** The first release of clang that says this, or `sycl` for DPC++. */
  readonly since?: number | "sycl";
}

function kind<Field extends string = never>(
  patterns: RegExp | readonly RegExp[],
  example: string,
  fields: Record<Field, string> = {} as Record<Field, string>,
  since?: number | "sycl",
): DiagnosticKind<Field> {
  return { patterns: [patterns].flat(), example, fields, since };
}

const HOST_CALL = "int f(); __global__ void k() { f(); }";
const LATE_HOST_CALL = "int f(); inline __host__ __device__ int g() { return f(); } __global__ void k() { g(); }";
const LATER_FUNCTION = "template <class T> T f(T x) { return g(x); } int g(int); int y = f(1);";
const JUMP_TO_CASE = "void f(int n) { switch (n) { case 0: int x = 1; case 1:; } }";
const BAD_INSTANCE = "template <class T> void f(T x) { x.y; } void g() { f(1); }";

/** A call of an overload that a probe has made unavailable for this reason. */
const refusedByProbe = (why: string): DiagnosticKind<"name"> =>
  kind(
    new RegExp(`^'(?<name>\\w+)' is unavailable: ${why}`),
    `int f() __attribute__((unavailable("${why}"))); int x = f();`,
    { name: "f" },
  );

export const DIAGNOSTIC_KINDS = {
  // Names
  undeclared: kind(
    /^(?:use of undeclared identifier|unknown type name|no template named) '(?<name>\w+)'(?! in )/,
    "int x = y;",
    { name: "y" },
  ),
  "not-in-std": kind(
    [
      /^no (?:member|type|template) named '(?<name>\w+)' in namespace 'std'/,
      /^implicit instantiation of undefined template 'std::(?<name>\w+)/,
    ],
    "namespace std {} std::deque<int> x;",
    { name: "deque" },
  ),
  "not-global": kind(/^no (?:member|type) named '(?<name>\w+)' in the global namespace/, "int x = ::y;", { name: "y" }),
  "no-member": kind(/^no (?:member|type|template) named '(?<name>[^']+)' in /, "struct S {} s; int x = s.y;", {
    name: "y",
  }),
  "incomplete-type": kind(
    /incomplete (?:return |result )?type '(?:const )?(?:struct |class )?(?<type>[^']*)'/,
    "struct S; int f(S* s) { return s->x; }",
    { type: "S" },
  ),
  "missing-file": kind(/^'(?<name>.*)' file not found/, '#include "absent.h"', { name: "absent.h" }),
  "no-placement-new": kind(
    /^no matching (?:'operator new' function.*<new>|function for call to 'operator new)/,
    "void f(float x) { new (x) int; }",
  ),
  "declared-later": kind(/^call to function '(?<name>.+?)' that is neither visible/, LATER_FUNCTION, { name: "g" }),
  "no-compound-assignment": kind(/^no viable overloaded '(?<operator>[^']+=)'/, "struct S {} s; void f() { s += s; }", {
    operator: "+=",
  }),
  "should-be-declared": kind(/^'.*' should be declared prior to the call site/, LATER_FUNCTION),
  "in-dependent-base": kind(
    /^explicit qualification required to use member '(?<name>\w+)'/,
    "template <class T> struct B { void g(T); }; template <class T> struct D : B<T> { void f(T x) { g(x); } }; template struct D<int>;",
    { name: "g" },
  ),
  redeclared: kind(
    /^(?:redefinition|redeclaration) of '(?<name>\w+)'(?: with a different type| as different kind|$)/,
    "extern const dim3 blockDim;",
    { name: "blockDim" },
  ),
  "other-attributes": kind(
    /^__\w+__ (?:__device__ )?function '.*' cannot overload __\w+__/,
    "__host__ __device__ void f(); void f() {}",
  ),
  "builtin-redefined": kind(
    [
      /^definition of builtin function '(?<name>\w+)'/,
      /^static declaration of '(?<name>_\w+)' follows non-static declaration/,
      /^cannot redeclare builtin function '(?<name>\w+)'/,
    ],
    "static inline unsigned long long __rdtsc() { return 0; }",
    { name: "__rdtsc" },
  ),
  "previous-declaration": kind(/^previous (?:declaration|definition) is here/, "int x; float x;"),

  // Calls
  "no-overload": kind(
    /^no matching (?:function|member function|constructor) for (?:call to|initialization of) '(?<name>[^']+)'/,
    "void f(int); void g() { f(); }",
    { name: "f" },
  ),
  "wrong-argument-count": kind(/^too (?:few|many) arguments to function call/, "void (*f)(int); void g() { f(); }"),
  ambiguous: kind(
    [
      /^call to (?:constructor of |member function )?'(?<name>[^']*)'.* is ambiguous/,
      /^use of overloaded operator '.*' is ambiguous/,
      /^ambiguous conversion/,
    ],
    "void f(long); void f(float); void g() { f(1); }",
    { name: "f" },
  ),
  "wrong-side-reference": kind(
    /^reference to __(?<side>host|device)__ function '(?<name>[^'<]+)[^']*' in /,
    LATE_HOST_CALL,
    { side: "host", name: "f" },
  ),
  "host-variable": kind(
    /^reference to __host__ variable '(?<name>\w+)' in /,
    "int n; __global__ void k(int* p) { *p = n; }",
    { name: "n" },
  ),
  "restrict-on-value": kind(
    /^restrict requires a pointer or reference \('(?<type>[^']+)'/,
    "typedef int T; void f(__restrict__ T* p);",
    { type: "T" },
  ),
  "partial-function-specialisation": kind(
    /^function template partial specialization is not allowed/,
    "template <class T> void f(T); template <class T> void f<T>(T) {}",
  ),
  "dropped-for-call": kind(
    /^candidate template ignored: substitution failure.*: no matching function for call to '(?<name>\w+)'/,
    "int g(); template <class T> auto f(T x) -> decltype(g(x)); int y = f(1);",
    { name: "g" },
  ),
  "wrong-side-candidate": kind(/call to __(?<side>host|device)__ function from __(?<caller>.+)__ function/, HOST_CALL, {
    side: "host",
    caller: "global",
  }),
  "implicit-constructor-for-device": kind(
    /^candidate constructor \(the implicit default constructor\) not viable: call to (?:__device__|invalid) function from __host__/,
    "struct A { __device__ A() {} }; struct B { A a; }; void f() { B b; }",
  ),
  "attributes-differ": kind(
    /target attributes do not match/,
    "template <int N> __device__ void f(); template <> __host__ __device__ void f<1>() {}",
  ),
  "nearly-matches": kind(
    /^member declaration nearly matches/,
    "template <class T> struct S { __device__ T f(); }; template <> int S<int>::f() { return 1; }",
  ),
  "float-as-double": kind(
    /^'(?<name>\w+)(?:<.*>)?' is unavailable: computed as double/,
    'template <class T> T f(T) __attribute__((unavailable("computed as double"))); float x = f(1.f);',
    { name: "f" },
  ),
  "unsigned-as-signed": refusedByProbe("compared as signed"),
  "merged-load": refusedByProbe("merged with another"),
  "unsigned-sum": refusedByProbe("summed as unsigned"),
  /** clangify's own finding in the IR. */
  "lost-byte": kind(
    /\bbyte (?<byte>\d+) is lost if (?<how>returned|passed) by value$/,
    "#error byte 4 is lost if passed by value",
    { byte: "4", how: "passed" },
  ),
  "power-as-float": kind(
    /^'pow' is unavailable: computed as float/,
    'float pow(int*) __attribute__((unavailable("computed as float"))); float x = pow(nullptr);',
  ),
  "declared-here": kind(/declared here$/, LATE_HOST_CALL),
  "called-by": kind(/^called by /, LATE_HOST_CALL),
  "object-to-variadic": kind(
    /^cannot pass (?:non-trivial )?object of .* (?:through|to) variadic/,
    "struct S { S(); S(const S&); }; void f(...); void g(S s) { f(s); }",
  ),
  "builtin-variable-type": kind(
    /__cuda_builtin_(?<name>threadIdx|blockIdx|blockDim|gridDim)_t/,
    "__global__ void k() { auto t = threadIdx; }",
    { name: "threadIdx" },
  ),

  // Templates
  instantiation: kind(/^(?:in instantiation of|while substituting|during template argument)/, BAD_INSTANCE),
  "requested-here": kind(/requested here$/, BAD_INSTANCE),
  /** Notes that only tell how the compiler got there. */
  backtrace: kind(
    /^(?:in instantiation|in call to|in implicit|in evaluation|while |during |called by|expanded from)/,
    BAD_INSTANCE,
  ),
  "macro-expansion": kind(/^expanded from (?:macro '(?<name>.*)'|here)$/, "#define M y\nint x = M;", { name: "M" }),
  "missing-typename": kind(
    /^missing 'typename' prior to|did you forget 'typename'\?$/,
    "template <class T> void f(const T::U x);",
  ),
  "using-needs-typename": kind(
    /^dependent using declaration resolved to type/,
    "struct B { typedef int U; }; template <class T> struct D : T { using T::U; }; D<B> d;",
  ),
  "needless-typename": kind(
    /^expected a qualified name after 'typename'|^typename is allowed for identifiers only/,
    "typename int x;",
  ),
  /** An operator has no name. */
  "missing-template": kind(
    /^(?:missing 'template' keyword prior to dependent template name|use 'template' keyword to treat) (?:'(?:.*::)?(?<name>\w+)'|'operator |\(null\))/,
    "template <class T> void f(T x) { x.at<int>(); }",
    { name: "at" },
  ),
  "uncalled-member": kind(
    /^reference to (?:non-static member function must be called|overloaded function)/,
    "struct S { void g(); }; bool f(S s) { return s.g < 1; }",
  ),
  "needless-template": kind(
    /^a template argument list is expected after|following the 'template' keyword does not refer/,
    "struct S { static void g(); }; template <class T> void f() { T::template g(); } void h() { f<S>(); }",
  ),
  "failed-assertion": kind(/^static(?: |_)assert(?:ion)? failed/, 'static_assert(false, "");'),
  "invalid-template-argument": kind(
    /invalid explicitly-specified argument for template parameter|^candidate template ignored: .* for template parameter /,
    "template <int* P> void f(); void g() { f<1>(); }",
  ),
  "template-parameter-shadowed": kind(/ shadows template parameter$/, "template <int N> void f() { int N; }"),
  "late-default-argument": kind(
    /^default arguments cannot be added to /,
    "template <class T> struct S { void f(T); }; template <class T> void S<T>::f(T = 0) {}",
  ),
  "reference-to-temporary": kind(
    /^non-const lvalue reference to type .* cannot bind to a temporary/,
    "struct S {}; template <class T> void f(T, S& s = S());",
  ),
  "parameter-in-default": kind(/^default argument references parameter '(?<name>\w+)'/, "void f(int n = n);", {
    name: "n",
  }),

  // Conversions and statements
  narrowing: kind(
    /(?:narrowed from type '.*' to|cannot be narrowed to(?: type)?) '(?<type>[^']*)'(?: \(aka '(?<canonical>[^']*)'\))?/,
    "typedef float real; void f(double x) { real y[] = {x}; }",
    { type: "real", canonical: "float" },
  ),
  "pointer-ordered-with-zero": kind(
    /^ordered comparison between pointer and zero \('(?<left>.*?)'/,
    "bool f(int* p) { return p > 0; }",
    { left: "int *" },
  ),
  "pointer-compared-with-integer": kind(
    /^comparison between pointer and integer/,
    "bool f(char* p) { return p == '\\0'; }",
  ),
  "pointer-truncated": kind(/^cast from pointer to smaller type/, "int f(int* p) { return (int)p; }"),
  "void-arithmetic": kind(/^arithmetic on (?:a pointer|pointers) to void/, "void* f(void* p) { return p + 1; }"),
  "constant-assigned": kind(
    /^cannot assign to (?:non-static data member|variable|return value)/,
    "struct S { int x; void f() const { x = 1; } };",
  ),
  "initialised-variable-array": kind(
    /^variable-sized object may not be initialized/,
    "void f(int n) { int a[n] = {0}; }",
  ),
  "variable-array-pointer": kind(
    /^(?:cannot initialize a variable of type|(?:incompatible pointer types )?assigning to) '[^']*\(\*[\w ]*\)(?:\[\d+\])*\[[^\]']*[A-Za-z_]/,
    "void f(void* p, int n) { int (*a)[n] = (int (*)[n])p; }",
  ),
  "jump-to-case": kind(/^cannot jump from switch statement to this case label/, JUMP_TO_CASE),
  "jump-by-goto": kind(/^cannot jump from this goto statement/, "void f() { goto out; int x = 1; out:; }"),
  "bypassed-initialisation": kind(/^jump bypasses variable initialization$/, JUMP_TO_CASE),
  "return-mismatch": kind(/^(?:non-)?void function .* should (?:not )?return a value/, "int f() { return; }"),
  "not-constant": kind(
    /^constexpr variable .* must be initialized by a constant expression|^constexpr function never produces/,
    "int f(); constexpr int x = f();",
  ),
  "this-in-constant": kind(
    /^(?:implicit )?use of 'this' pointer is only allowed within the evaluation/,
    "struct S { static constexpr bool f() { return true; } void g() { static_assert(this->f()); } };",
  ),
  "auto-parameter": kind(/^'auto' not allowed in function prototype/, "void f(auto x);"),
  "implicit-int": kind(/^(?:C\+\+ requires a type specifier|a type specifier is required)/, "static x = 1;"),
  "main-signature": kind(/ parameter of 'main' .* must be of type|^'main' must return/, "int main(int, char*) {}"),
  "variable-size": kind(
    /^variable length array declaration (?:cannot have|not allowed)|^cannot use variable-length arrays in/,
    "void f(int n) { static int a[n]; }",
  ),
  "asm-constraint": kind(
    /^invalid (?:input|output) constraint '.*' in asm/,
    '__global__ void k() { asm("" : : "C"(1)); }',
  ),
  "asm-cast": kind(
    /^invalid use of a cast in an? inline asm/,
    '__global__ void k(int n) { asm("" : "=r"((unsigned)n)); }',
  ),
  "missing-semicolon": kind(/^expected ';' after expression$/, "void f(int x) { x x; }"),
  "missing-expression": kind(/^expected expression$/, "int x = ;"),

  // Errors whose fix-it only spells out what was meant
  "literal-suffix": kind(
    /^invalid suffix on literal; C\+\+11 requires a space/,
    '#define U "s"\nconst char* s = "m"U;',
  ),
  "extra-qualification": kind(/^extra qualification on member/, "struct S { void S::f(); };"),
  "needs-constexpr": kind(
    /^in-class initializer for static data member .* requires 'constexpr'/,
    "struct S { static const float x = 1; };",
  ),
  "needs-tag": kind(
    /^anonymous non-C-compatible type given name for linkage purposes .* after its linkage was computed/,
    "typedef struct { __device__ int f() { return 1; } } S;",
  ),
  "needs-template-header": kind(
    /^template specialization requires 'template<>'/,
    "template <class T> struct S; struct S<int> {};",
  ),
  "specifier-outside-class": kind(
    /^'(?:static|virtual|explicit)' can only be specified inside the class/,
    "struct S { static void f(); }; static void S::f() {}",
  ),
  "missing-exception-specification": kind(
    /^'\w+' is missing exception specification/,
    "void f() noexcept; void f() {}",
  ),

  // GPU code
  "shared-initialised": kind(
    /initialization is not supported for __shared__/,
    "struct S { int x = 1; }; __global__ void k() { __shared__ S s; }",
  ),
  "device-initialised": kind(
    /^dynamic initialization is not supported for __device__/,
    "struct S { S(); }; __constant__ S s; S::S() {}",
  ),
  "local-memory-space": kind(
    / are not allowed on non-static local variables|^__constant__ variables must be global/,
    "__global__ void k() { __device__ int x; }",
  ),
  "no-library-call": kind(
    /unsupported library call operation|^ptxas: Unresolved extern function '__(?:u?(?:div|mod)ti3|float(?:un)?ti[sd]f|fix(?:uns)?[sd]fti)'|Undefined external symbol "__/,
    "__global__ void k(__int128* p, double* d) { *d = *p; }",
  ),
  /** The operation is that of both the `double` and the `float` form. */
  "no-device-math": kind(
    [
      /^no libcall available for f(?<operation>\w+)$/,
      /Cannot select: \w+: f(?:32|64) = f(?<operation>\w+)/,
      /^inexact device code for __builtin_(?<operation>\w+)/,
    ],
    "__global__ void k(double* p) { *p = __builtin_sin(*p); }",
    { operation: "sin" },
  ),
  /** The second is clangify's own finding in the IR. */
  "constant-memory": kind(
    [
      /^ptxas: File uses too much global constant data/,
      / is declared in global memory and defined in constant memory$/,
    ],
    "__device__ const int table[20000] = {1}; __global__ void k(int* p) { *p = table[*p]; }",
  ),
  "extern-shared": kind(
    /^__shared__ variable .* cannot be 'extern'/,
    "__global__ void k() { extern __shared__ int x; }",
  ),
  "launch-needs-rdc": kind(
    /^kernel launch from __device__ or __global__ function requires relocatable/,
    "__global__ void c() {} __global__ void k() { c<<<1, 1>>>(); }",
    {},
    22,
  ),
  "unresolved-function": kind(
    [
      /^ptxas: (?:Unresolved extern|Cannot take address of) function '(?<symbol>.*?)'/,
      /^undefined (?:hidden )?symbol: (?<symbol>.*)/,
    ],
    'extern "C" __device__ void f(); __global__ void k() { f(); }',
    { symbol: "f" },
  ),
  "operand-not-immediate": kind(
    /^(?:invalid operand for inline asm constraint '[ni]'|constraint '[ni]' expects an integer constant)/,
    '__global__ void k(int n) { asm volatile("pmevent %0;" : : "n"(n)); }',
  ),
  "warp-function-without-sync": kind(
    /Cannot select: intrinsic %llvm\.nvvm\.(?:shfl|vote)|Instruction '(?:shfl|vote)' without '\.sync'/,
    '__global__ void k(int* p) { asm("shfl.idx.b32 %0, %0, 0, 31;" : "+r"(*p)); }',
  ),
  "needs-sycl-external": kind(
    /undefined function without SYCL_EXTERNAL/,
    "void f(); template <class N, class F> [[clang::sycl_kernel]] void k(const F& g) { g(); } void h() { k<class K>([] { f(); }); }",
    {},
    "sycl",
  ),
};

export type KindName = keyof typeof DIAGNOSTIC_KINDS;
export type FieldsOf<Name extends KindName> = (typeof DIAGNOSTIC_KINDS)[Name]["fields"];

/** The fields of an error or note if it is of that kind. A field that clang left out is empty. */
export function asKind<Name extends KindName>(
  { message }: Pick<DiagnosticMessage, "message">,
  name: Name,
): FieldsOf<Name> | undefined {
  const { patterns, fields } = DIAGNOSTIC_KINDS[name];
  const match = patterns.map((pattern) => pattern.exec(message)).find(Boolean);
  const entries = Object.keys(fields).map((field) => [field, match?.groups?.[field] ?? ""]);
  return match ? (Object.fromEntries(entries) as FieldsOf<Name>) : undefined;
}

export function isKind(message: Pick<DiagnosticMessage, "message">, ...names: readonly KindName[]): boolean {
  return names.some((name) => DIAGNOSTIC_KINDS[name].patterns.some((pattern) => pattern.test(message.message)));
}
