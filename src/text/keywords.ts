export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Words of the GPU dialects and of compiler extensions that stand among a declaration's specifiers. */
export const EXTENSION_SPECIFIERS = wordSet(`
  __host__ __device__ __global__ __shared__ __constant__ __managed__ __grid_constant__ __forceinline__ __noinline__
  __inline__ __inline __forceinline __restrict__ __restrict __extension__ __cdecl __stdcall __fastcall __vectorcall
  __device_builtin__ __inline_hint__ tile_static SYCL_EXTERNAL CUDART_CB CUDA_CB CUDARTAPI`);

/** Words that take a parenthesised argument and say nothing of a declaration's name or type. */
export const ATTRIBUTE_CALLS = wordSet(`
  __attribute__ __attribute __declspec alignas __align__ __launch_bounds__ __cluster_dims__ __maxnreg__ _Pragma __pragma
  __builtin_align__`);

export const STANDARD_SPECIFIERS = wordSet(`
  static inline extern virtual explicit friend constexpr consteval constinit mutable thread_local register`);

export const BUILTIN_TYPES = wordSet(`
  void bool char wchar_t char8_t char16_t char32_t short int long signed unsigned float double auto __int128`);

/** Words that may follow a parameter list. */
export const FUNCTION_SUFFIXES = wordSet(
  "const volatile noexcept throw override final mutable constexpr requires restrict try",
);

/** Words whose parentheses hold an operand, never a parameter list or a call's arguments. */
export const OPERAND_KEYWORDS = wordSet(`
  decltype typeof __typeof__ __typeof sizeof alignof __alignof__ noexcept throw requires explicit static_assert typeid
  asm __asm__ __asm`);

export const STATEMENT_KEYWORDS = wordSet(`
  if else for while do switch case default return break continue goto try catch throw new delete co_return co_yield
  co_await`);

export const CLASS_KEYS = wordSet("class struct union");

const OTHER_KEYWORDS = wordSet(`
  const volatile typename template operator enum typedef using namespace this true false nullptr public private protected
  static_cast const_cast reinterpret_cast dynamic_cast and or not xor __volatile__`);

const KEYWORDS = new Set(
  [
    EXTENSION_SPECIFIERS,
    ATTRIBUTE_CALLS,
    STANDARD_SPECIFIERS,
    BUILTIN_TYPES,
    OPERAND_KEYWORDS,
    STATEMENT_KEYWORDS,
    CLASS_KEYS,
    OTHER_KEYWORDS,
  ].flatMap((words) => [...words]),
);

export const isKeyword = (word: string): boolean => KEYWORDS.has(word);

/** The convention is all that tells of a macro whose definition is out of sight. */
export const looksLikeMacro = (word: string): boolean => /^_*[A-Z][A-Z0-9_]+$/.test(word);
