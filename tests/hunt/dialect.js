// Parts of programs in nvcc's dialect, which rules change by their text alone.

function spelling({ pick }) {
  return pick([
    { code: "__global__ void idle$() {}\nvoid start$() { idle$ << <1, 1 >> >(); }" },
    {
      code: '__device__ unsigned lane$() { unsigned n; asm("mov.u32 %0, %laneid;" : "=r"(n)); return n; }',
      device: "x += lane$();",
    },
    // One call, since the judge wants the same PTX from clang, which merges two until they are migrated.
    {
      code: '__device__ unsigned carry$(unsigned n) { asm("add.cc.u32 %0, %0, %0;" : "+r"(n)); unsigned c; asm("addc.u32 %0, 0, 0;" : "=r"(c)); return n + c; }',
      device: "x += carry$(x);",
    },
    { code: "#define UNROLL$ #pragma unroll", device: "\nUNROLL$\nfor (int i = 0; i < 4; i++) x += i * x;" },
    { device: "\n#pragma unroll\nx += 2;\nfor (int i = 0; i < p[1]; i++) x += p[i];" },
    { code: "#define EACH$(i) for (int i = 0; i < 64; i++)", device: "\n#pragma unroll 2\nEACH$(i) x += p[i];" },
    {
      code: "typedef struct { float v; __device__ float twice() const { return 2 * v; } } Pair$;",
      device: "Pair$ pair = {p[1]}; x += pair.twice();",
    },
    { code: "#define SAY$(e) sizeof(#e)", host: "x += SAY$(register int n);" },
  ]);
}

function keyword({ pick }) {
  const declaration = pick([
    "register int i, sum = 0;",
    "register i, sum = 0;",
    "register const n = 0; int i, sum = n;",
  ]);
  const isOldC = !declaration.startsWith("register int");
  const text = `static int total$(int count) {\n  ${declaration}\n  for (i = 0; i < count; i++) sum += i;\n  return sum;\n}`;
  return isOldC ? { c: text } : { header: text, host: "x += total$(4);" };
}

function compilerTest({ pick }) {
  return pick([
    {
      header:
        "#ifdef __NVCC__\n#define GPU$ __device__\n#else\n#define GPU$\n#endif\nGPU$ inline float half$(float x) { return x / 2; }",
      device: "x = half$(x);",
    },
    { header: '#if __CUDACC_VER_MAJOR__ < 9\n#error "too old"\n#endif' },
  ]);
}

export const DIALECT = [spelling, spelling, keyword, compilerTest];
