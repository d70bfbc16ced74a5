// What the graph knows of the runtimes and libraries whose source it does not follow.
import { wordSet } from "../../text/keywords.ts";
import type { Target } from "../passes.ts";
import type { Value } from "./frame.ts";
import { named } from "./values.ts";

/** For each launch function, the position of the kernel's first argument. The kernel itself comes first. */
const LAUNCH_FUNCTIONS = new Map(
  Object.entries({
    hipLaunchKernelGGL: 5,
    hipLaunchKernel: 5,
    hipExtLaunchKernelGGL: 8,
    hipLaunchCooperativeKernel: 6,
    hipModuleLaunchKernel: 11,
    cudaLaunchKernel: 6,
    cudaLaunchCooperativeKernel: 6,
    cudaLaunchDevice: 6,
  }),
);

/** These take the addresses of the kernel's arguments in an array, as their fourth argument. */
export const takesArgumentArray = (name: string): boolean => /^(?:cuda|hip)Launch(?:Cooperative)?Kernel$/.test(name);

export const isLaunchFunction = (name: string): boolean => LAUNCH_FUNCTIONS.has(name);
export const firstKernelArgument = (name: string): number | undefined => LAUNCH_FUNCTIONS.get(name);

/** Calls whose result is their argument. */
export const PASS_THROUGH = wordSet("std::move std::forward cuda::std::move cuda::std::forward HIP_KERNEL_NAME");

const SYCL_LAUNCHES = wordSet("parallel_for single_task parallel_for_work_group");

export interface Offloading {
  readonly target: Target;
  readonly hipstdpar: boolean;
  /** Read every template, even in headers that no source file includes. */
  readonly isThorough: boolean;
}

/** What a body must hold to start device code. */
export function launchPattern({ target, hipstdpar }: Offloading): RegExp {
  const gpu = ["<<\\s*<", ...LAUNCH_FUNCTIONS.keys(), "thrust::(?:device|cuda::par|hip::par)", "cub::Device"];
  return new RegExp([...(target === "sycl" ? SYCL_LAUNCHES : gpu), ...(hipstdpar ? ["par_unseq"] : [])].join("|"));
}

const ON_DEVICE =
  /^thrust::(?:device(?:_vector|_ptr|_pointer_cast)?|(?:system::)?(?:cuda|hip)::par(?:_nosync)?)(?:::|$)/;
const KEEPS_SYSTEM = wordSet("begin end cbegin cend rbegin rend data on");
const DEVICE_SYSTEM = named("foreign", "thrust::device");

export const isOnDevice = (value: Value): boolean => value?.kind === "foreign" && ON_DEVICE.test(value.name);

/** The names that mean the same whether or not the library's source is part of the project. */
export function libraryValue(name: string): Value {
  if (name.endsWith("par_unseq")) return named("foreign", "par_unseq");
  return name.startsWith("thrust::") && ON_DEVICE.test(name) ? named("foreign", name) : undefined;
}

/** The iterators of a device vector, and Thrust's adaptors of them, are the device's too. */
export function libraryResult(name: string, object: Value, args: readonly Value[]): Value {
  if (isOnDevice(object)) return KEEPS_SYSTEM.has(name) ? DEVICE_SYSTEM : undefined;
  const adapts = /^thrust::make_(?:\w+_iterator|tuple)$/.test(name) && args.some(isOnDevice);
  return adapts || (name.startsWith("thrust::") && ON_DEVICE.test(name)) ? DEVICE_SYSTEM : undefined;
}

/** Whether the call runs its callable arguments on the device. `name` has its qualifier, unless it is a member's. */
export function offloads(name: string, args: readonly Value[], { target, hipstdpar }: Offloading): boolean {
  const [first] = args;
  if (hipstdpar && first?.kind === "foreign" && first.name === "par_unseq") return true;
  if (target === "sycl") return SYCL_LAUNCHES.has(name);
  if (/^(?:hip)?cub::Device\w+::/.test(name)) return true;
  const isSequential =
    first?.kind === "foreign" && /^thrust::(?:host|seq|cpp|omp|tbb|system)/.test(first.name) && !isOnDevice(first);
  return /^thrust::\w+$/.test(name) && !isSequential && args.some(isOnDevice);
}
