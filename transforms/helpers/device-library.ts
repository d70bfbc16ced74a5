// What a SYCL device is known to have of the libraries. Anything else may allocate, throw or call the host's code.
import { sideOfBuiltin, wordSet } from "../../src/unstable.ts";

/** Besides math, what a SYCL compiler builds in or supplies of the C library. */
const OF_C = wordSet(`
  abort div ldiv lldiv rand srand memcmp memmove strcmp strcpy strlen strncmp strncpy
  isalnum isalpha isdigit islower isspace isupper isxdigit tolower toupper uint ulong ushort`);

/** What CUDA has on the device, and DPC++ refuses. */
const NOT_FOR_SYCL = /^(?:(?:exp10|lround|nexttoward|sincos)f?|printf|malloc|free)$/;

/** The compiler's own operations. Any other `__builtin_` stands for the library's function of that name. */
const BUILT_IN =
  /^__builtin_(?:(?:clz|ctz|clrsb|ffs|popcount|parity)l{0,2}|(?:bswap|bitreverse|rotate(?:left|right))\d+|\w+_overflow|expect\w*|assume\w*|(?:inf|nans?|huge_val)f?|unreachable|trap|prefetch|constant_p|is_constant_evaluated|offsetof|launder|(?:shuffle|convert)vector|(?:elementwise|nontemporal|sycl|intel)_\w+)$/;

/** Templates of `std` that only compute, with what they are given. */
const COMPUTING = wordSet(`
  accumulate addressof advance all_of any_of apply arg as_const begin binary_search bit_cast byte cbegin cend conj copy
  copy_backward copy_if copy_n count count_if countl_zero countr_zero cref distance empty end equal equal_to exchange fill
  fill_n find find_if fpclassify for_each gcd get_if greater imag inner_product invoke iota isnormal iter_swap launder lcm lerp less
  lower_bound make_optional max_element midpoint min_element minmax minmax_element minus multiplies next none_of norm
  nullopt partial_sum plus polar popcount prev real reduce ref reverse rotl rotr swap tie transform upper_bound`);

const PLAIN_CLASSES = wordSet("array complex initializer_list numeric_limits optional pair span tuple");

/** Their members that cannot throw, unlike `at` and `value`. */
const PLAIN_MEMBERS = wordSet(`
  back begin cbegin cend data denorm_min empty end epsilon fill first front has_value imag infinity last lowest max min
  quiet_NaN rbegin real rend reset size subspan swap value_or`);

/** Those of SYCL's vectors, items, groups and atomics. */
const SYCL_MEMBER =
  /^(?:[xyzwrgba]{1,4}|s[\dA-F]|lo|hi|odd|even|as|convert|swizzle|load|store|exchange|barrier|leader|get(?:_\w+)?|(?:fetch|compare_exchange)_\w+)$/;

/** SYCL's functions and types beyond C's math, as code names them under a using-directive. */
const OF_SYCL =
  /^(?:dot|cross|length|distance|normalize|fast_\w+|mix|step|smoothstep|sign|radians|degrees|select|mad|mad24|mul24|mul_hi|clz|ctz|popcount|pown|powr|rootn|rsqrt|(?:sin|cos|tan)pi|fract|vec|marray|half\d*|id|range|(?:nd_)?item|(?:sub_)?group|atomic_(?:ref|fence)|group_\w+|\w+_(?:of|over|from)_group|native|half_precision)(?:::|$)/;

/** Whether a member function of an object of unknown type is one of those above. */
export const isDeviceMember = (name: string): boolean => PLAIN_MEMBERS.has(name) || SYCL_MEMBER.test(name);

/** `name` is a function, a class or `Class::member`, with or without its namespace. `mayBeSycl`: SYCL's is open. */
export function isOnDevice(name: string, mayBeSycl: boolean): boolean {
  if (/^(?:(?:cl::)?sycl|dpct)::/.test(name) || (mayBeSycl && OF_SYCL.test(name))) return true;
  if (name.startsWith("__builtin_")) return BUILT_IN.test(name) || isOnDevice(name.slice("__builtin_".length), false);
  const [first = "", member] = name.replace(/^std::/, "").split("::");
  if (member !== undefined && (PLAIN_CLASSES.has(first) || first === "vector")) return PLAIN_MEMBERS.has(member);
  return (
    [OF_C, COMPUTING, PLAIN_CLASSES].some((names) => names.has(first)) ||
    /^__spirv_|^__assert_fail$/.test(first) ||
    (sideOfBuiltin(name) === "host-device" && !NOT_FOR_SYCL.test(first))
  );
}
