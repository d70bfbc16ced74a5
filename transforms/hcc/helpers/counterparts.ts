// HC's library in HIP's terms.
import { wordSet } from "../../../src/unstable.ts";

const MATH = `acos acosh asin asinh atan atanh atan2 cbrt ceil copysign cos cosh cospi erf erfc erfcinv erfinv exp exp2 exp10
  expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma log log10 log2 log1p logb modf nearbyint nextafter
  pow rcbrt remainder remquo round rsqrt scalbn sin sincos sinh sinpi sqrt tan tanh tgamma trunc`;
/** The same name in HIP's global namespace. */
export const MATH_FUNCTIONS = wordSet(`${MATH} ${MATH.replace(/\w+/g, "$&f")} isfinite isinf isnan signbit`);

/** Those that `fast_math` computes with the hardware's approximations, as HIP's `__expf` and its kin do. */
export const NATIVE_MATH = wordSet("cosf expf logf log10f log2f sinf");

/** HC overloads these for `float`. HIP has them for `double`, and for `float` only with an `f` at the end. */
export const DOUBLE_ONLY = wordSet("cospi erfcinv erfinv exp10 rcbrt rsqrt sinpi");

const SAME_NAME = `__shfl __shfl_up __shfl_down __shfl_xor __any __all __ballot __lane_id __bitextract_u32 __bitextract_u64
  __bitinsert_u32 __bitinsert_u64`;

/** Functions of `hc::` that take the same arguments and give the same result in HIP. */
export const TWINS: ReadonlyMap<string, string> = new Map([
  ...[...wordSet(SAME_NAME)].map((name): [string, string] => [name, name]),
  ...Object.entries({
    atomic_fetch_add: "atomicAdd",
    atomic_fetch_sub: "atomicSub",
    atomic_fetch_and: "atomicAnd",
    atomic_fetch_or: "atomicOr",
    atomic_fetch_xor: "atomicXor",
    atomic_fetch_min: "atomicMin",
    atomic_fetch_max: "atomicMax",
    atomic_exchange: "atomicExch",
    __atomic_wrapinc: "atomicInc",
    __atomic_wrapdec: "atomicDec",
    __popcount_u32_b32: "__popc",
    __popcount_u32_b64: "__popcll",
  }),
]);

/** Their twins take the step of 1 as a second argument. */
export const STEPS: ReadonlyMap<string, string> = new Map(
  Object.entries({ atomic_fetch_inc: "atomicAdd", atomic_fetch_dec: "atomicSub" }),
);

/** What to use for the parts that have no twin. */
export const COUNTERPARTS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    array_view: "a pointer from hipMalloc with hipMemcpy where the view synchronises, or one from hipMallocManaged",
    array: "a pointer from hipMalloc, released with hipFree",
    parallel_for_each: "a __global__ function that calls the lambda, launched with hipLaunchKernelGGL",
    accelerator: "a device number, with hipSetDevice and hipGetDeviceProperties",
    accelerator_view: "a hipStream_t",
    completion_future: "a hipEvent_t, with hipEventRecord and hipEventSynchronize",
    extent: "a dim3 for the grid, which counts blocks rather than threads",
    tiled_extent: "one dim3 for the grid and one for the block",
    index: "blockIdx.x * blockDim.x + threadIdx.x",
    tiled_index: "threadIdx and blockIdx",
    tile_barrier: "__syncthreads()",
    copy: "hipMemcpy",
    copy_async: "hipMemcpyAsync",
    am_alloc: "hipMalloc, or hipHostMalloc for pinned memory",
    am_free: "hipFree",
    am_copy: "hipMemcpy",
    am_memtracker_getinfo: "hipPointerGetAttributes",
    AmPointerInfo: "hipPointerAttribute_t",
    runtime_exception: "the hipError_t that each call returns",
    half: "__half from <hip/hip_fp16.h>",
    short_vector: "HIP's vector types, such as float4",
    printf: "printf",
    atomic_compare_exchange: "atomicCAS, which takes the expected value itself and returns the old one",
    all_memory_fence: "__threadfence()",
    global_memory_fence: "__threadfence()",
    tile_static_memory_fence: "__threadfence_block()",
    get_dynamic_group_segment_base_pointer: "an extern __shared__ array",
    __wavesize: "warpSize",
    __mul24: "__mul24 for int, and __umul24 for unsigned",
    __activelaneid_u32: "__popcll(__ballot(1) & __lanemask_lt())",
    __amdgcn_ds_bpermute: "__hip_ds_bpermute, or __hip_ds_bpermutef for float",
    __amdgcn_ds_permute: "__hip_ds_permute, or __hip_ds_permutef for float",
    __clock_u64: "clock64()",
    __cycle_u64: "clock64()",
  }),
);

/** Names outside any namespace. */
export const GLOBAL_COUNTERPARTS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    hipHccGetAccelerator: "the device number itself",
    hipHccGetAcceleratorView: "the hipStream_t itself",
    hc_get_workitem_id: "threadIdx",
    hc_get_workitem_absolute_id: "blockIdx.x * blockDim.x + threadIdx.x",
    hc_get_group_id: "blockIdx",
    hc_get_group_size: "blockDim",
    hc_get_num_groups: "gridDim",
    hc_get_grid_size: "gridDim.x * blockDim.x",
    amp_get_local_id: "threadIdx",
    amp_get_global_id: "blockIdx.x * blockDim.x + threadIdx.x",
    amp_get_group_id: "blockIdx",
    amp_get_local_size: "blockDim",
    amp_get_num_groups: "gridDim",
    amp_get_global_size: "gridDim.x * blockDim.x",
    hc_barrier: "__syncthreads()",
    amp_barrier: "__syncthreads()",
    hc_grid_launch: "__global__",
    grid_launch_parm: "the configuration of hipLaunchKernelGGL",
    hc_flat_workgroup_size: "__launch_bounds__ on the kernel",
    hc_waves_per_eu: "__attribute__((amdgpu_waves_per_eu(...))) on the kernel",
  }),
);

export const HC_HEADER =
  /^(?:hcc?\/)?(?:hc\.hpp|hc_(?:am|math|defines|printf|short_vector)\.h(?:pp)?|amp(?:_math|_short_vectors)?\.h|kalmar_\w+\.h|grid_launch\.h(?:pp)?)$/;
