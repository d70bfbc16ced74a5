// What two versions of a kernel differ in, what that can do, and what to do about it.
import { IMPACTS, type KernelDifference } from "./comparison.ts";
import type { Kernel, KernelPair } from "./kernels.ts";

const SAME_FLAGS = "Build with clangify build, or give clang the flags that clangify flags prints.";

/** An operation's exact and approximate instructions. */
const OPERATIONS = [
  {
    name: "division",
    exact: /^(?:div|rcp)\.rn(?:\.ftz)?\.f32/,
    rough: /^div\.(?:approx|full)/,
    call: "__fdiv_rn or __fdividef",
  },
  { name: "square root", exact: /^sqrt\.rn(?:\.ftz)?\.f32/, rough: /^sqrt\.approx/, call: "__fsqrt_rn" },
];

/** libdevice's `expf` uses `ex2.approx` too, after it has reduced the range with an instruction that `__expf` lacks. */
const EXPONENTIAL = { power: /^ex2\.approx/, reduction: /^fma\.rm(?:\.ftz)?\.f32/ };

/** Instructions that one compiler alone should not have. */
const FEATURES = [
  {
    what: "computes in double precision",
    pattern: /^(?:add|sub|mul|fma|div|sqrt|rcp)\..*f64$/,
    help: "Look for a call such as pow, abs or sqrt that takes another overload, and write the float or the double form by name.",
  },
  { what: "approximates sin, cos or tanh", pattern: /^(?:sin|cos|tanh)\.approx/, help: SAME_FLAGS },
  { what: "approximates log or pow", pattern: /^lg2\.approx/, help: SAME_FLAGS },
  { what: "flushes denormal numbers to zero", pattern: /^(?:add|sub|mul)\.(?:rn\.)?ftz\.f32/, help: SAME_FLAGS },
];

const count = ({ code }: Kernel, pattern: RegExp): number =>
  [...code.opcodes].reduce((sum, [opcode, times]) => sum + (pattern.test(opcode) ? times : 0), 0);

function arithmetic(nvcc: Kernel, clang: Kernel): KernelDifference[] {
  const sides = [
    ["nvcc", nvcc, clang],
    ["clang", clang, nvcc],
  ] as const;
  return sides.flatMap(([who, own, other]): KernelDifference[] => [
    ...OPERATIONS.filter(
      ({ exact, rough }) =>
        count(own, rough) > count(other, rough) &&
        (count(other, rough) === 0 || count(own, exact) === 0) &&
        count(own, exact) < count(other, exact),
    ).map(({ name, call }) => ({
      impact: "results" as const,
      message: `only ${who}'s ${name} is approximate`,
      help: `Call ${call} where it matters. Before clang 21, sqrtf is always approximate.`,
    })),
    ...(count(own, EXPONENTIAL.power) > 0 &&
    count(own, EXPONENTIAL.reduction) === 0 &&
    count(other, EXPONENTIAL.reduction) > 0
      ? [{ impact: "results" as const, message: `only ${who}'s exp is approximate`, help: SAME_FLAGS }]
      : []),
    ...FEATURES.filter(
      ({ pattern }) => count(own, pattern) > 0 && count(other, pattern) === 0 && count(other, /\.f32$/) > 0,
    ).map(({ what, help }) => ({ impact: "results" as const, message: `only ${who}'s code ${what}`, help })),
  ]);
}

function size(nvcc: Kernel, clang: Kernel): KernelDifference[] {
  const ratio = clang.code.instructions / nvcc.code.instructions;
  if ((ratio > 0.5 && ratio < 2) || Math.max(clang.code.instructions, nvcc.code.instructions) < 100) return [];
  const [larger, smaller, who, other] = ratio < 1 ? [nvcc, clang, "nvcc", "clang"] : [clang, nvcc, "clang", "nvcc"];
  const calls = (kernel: Kernel): number => count(kernel, /^call/);
  const [because, help] =
    calls(smaller) > calls(larger)
      ? [
          `${who} inlines calls that ${other} keeps`,
          "Write __forceinline__ or __noinline__ on the functions that it calls.",
        ]
      : smaller.code.loops > 0
        ? [`${who} unrolls its loops further`, "Write #pragma unroll with a count before the loops that matter."]
        : [
            `${other} has removed or folded work that ${who} does`,
            "If this is a benchmark, make every result reach memory.",
          ];
  return [
    { impact: "speed", message: `clang's code is ${ratio.toFixed(2)} times nvcc's size, since ${because}`, help },
  ];
}

/** `launchedWith`: the largest block of its launches, if the source spells them all out. */
function resources(
  { figures: nvcc }: Kernel,
  { figures: clang }: Kernel,
  launchedWith: number | undefined,
): KernelDifference[] {
  const found: KernelDifference[] = [];
  const registers = `${clang.registers} registers against ${nvcc.registers}`;
  if (clang.largestBlock < nvcc.largestBlock) {
    const fits = launchedWith !== undefined && launchedWith <= clang.largestBlock;
    found.push({
      impact: fits ? "speed" : "launch",
      message: `${registers}: a block can have ${clang.largestBlock} threads, not ${nvcc.largestBlock}${fits ? `, and its launches have ${launchedWith}` : ""}`,
      help: `Write __launch_bounds__(${launchedWith ?? "THREADS"}) on the kernel${launchedWith ? "" : ", with the largest block that it is launched with"}.`,
    });
  } else if (clang.registers > Math.max(nvcc.registers * 1.25, 32))
    found.push({
      impact: "speed",
      message: registers,
      help: "If fewer blocks then fit on the GPU, write __launch_bounds__ or pass -maxrregcount.",
    });
  const memory = [
    ["spillBytes", "spills", "Raise the kernel's __launch_bounds__ or -maxrregcount, or unroll less."],
    [
      "stackBytes",
      "stack",
      "Write #pragma unroll before the loops that index local arrays, and __forceinline__ on what takes their address.",
    ],
    ["sharedBytes", "shared memory", "Check that dynamic shared memory still fits beside it."],
  ] as const;
  for (const [key, name, help] of memory)
    if (clang[key] > nvcc[key])
      found.push({ impact: "speed", message: `${clang[key]} bytes of ${name} against ${nvcc[key]}`, help });
  return found;
}

export function differencesOf([nvcc, clang]: KernelPair, launchedWith: number | undefined): KernelDifference[] {
  if (!nvcc)
    return [
      {
        impact: "none",
        message: "only clang has this kernel",
        help: "If a conditional is the cause, it is among the branches.",
      },
    ];
  if (!clang) {
    const help = "Look for a branch above that clang loses, or instantiate the template explicitly.";
    return [{ impact: "launch", message: "clang lacks this kernel", help }];
  }
  const [ours, theirs] = [nvcc, clang].map(({ figures }) => figures.parameterBytes.join(", "));
  // Each compiler lays out a lambda's captures in its own way, on both sides alike.
  const parameters: KernelDifference[] =
    ours === theirs || /\{lambda|\$_\d/.test(clang.name)
      ? []
      : [
          {
            impact: "results",
            message: `its parameters have ${theirs} bytes against ${ours}`,
            help: "Look for a type that a compiler's macro or an alignment changes. Code that g++ builds must agree on it.",
          },
        ];
  const all = [
    ...parameters,
    ...arithmetic(nvcc, clang),
    ...resources(nvcc, clang, launchedWith),
    ...size(nvcc, clang),
  ];
  return all.sort((a, b) => IMPACTS.indexOf(a.impact) - IMPACTS.indexOf(b.impact));
}
