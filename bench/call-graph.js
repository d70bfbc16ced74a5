// How the time to build the call graph grows with the code. Run `npm run build` first.
// Each module has a header with a class, helpers and a forwarder, and a unit that launches a lambda and a functor.
import { parseSources } from "../dist/src/index.js";

function projectOf(modules) {
  const files = {
    "launch.h":
      "template <class F> __global__ void each(F f) { f(threadIdx.x); }\ntemplate <class F> void launch(F f) { each<<<1, 32>>>(f); }",
  };
  for (let n = 0; n < modules; n++) {
    const helpers = Array.from(
      { length: 10 },
      (_, k) => `inline float step${k + 1}(Vec v) { return step${k}(v + v) * v[${k}]; }`,
    );
    files[`m${n}/api.h`] = `#include "../launch.h"
namespace m${n} {
struct Vec { float v[10]; float operator[](int i) const { return v[i]; } Vec operator+(Vec o) const { return o; } };
inline float step0(Vec v) { return v[0]; }
${helpers.join("\n")}
struct Apply { Vec* p; void operator()(int i) const { step5(p[i]); } };
template <class F> void forward${n}(F f) { launch(f); }
}`;
    files[`m${n}/unit.cu`] = `#include "api.h"
using namespace m${n};
void run${n}(Vec* p, float* out) { forward${n}([=](int i) { out[i] = step10(p[i]); }); forward${n}(Apply{p}); }`;
  }
  return files;
}

async function measure(modules) {
  const project = await parseSources(projectOf(modules));
  void project.declarations;
  const before = process.cpuUsage();
  const { deviceCode, crossings } = project.callGraph();
  const { user, system } = process.cpuUsage(before);
  return {
    modules,
    deviceCode: deviceCode.size,
    crossings: crossings.length,
    cpuSeconds: Number(((user + system) / 1e6).toFixed(2)),
  };
}

// The first run warms the JIT compiler up.
await measure(200);
const rows = [];
for (const modules of [20, 200, 2000]) rows.push(await measure(modules));
console.table(rows);
