// Which standard header declares a name.
import { wordSet } from "../../src/unstable.ts";

function byName(headers: Readonly<Record<string, string>>): ReadonlyMap<string, string> {
  return new Map(
    Object.entries(headers).flatMap(([header, names]) => [...wordSet(names)].map((name) => [name, header] as const)),
  );
}

/** Functions of the global namespace. The C spelling of a header is the one that promises to declare them there. */
export const GLOBAL_FUNCTIONS = byName({
  "assert.h": "assert",
  "ctype.h": `isalnum isalpha isascii isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit
    tolower toupper`,
  "math.h": `fpclassify isfinite isinf isnan isnormal signbit isgreater isgreaterequal isless islessequal islessgreater
    isunordered frexp modf ldexp remquo abs fabs pow sqrt`,
  "stdarg.h": "va_start va_arg va_end va_copy",
  "stddef.h": "offsetof",
  "stdint.h": "INT8_C INT16_C INT32_C INT64_C UINT8_C UINT16_C UINT32_C UINT64_C",
  "stdio.h": `printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf scanf fscanf sscanf puts fputs putchar
    putc fputc getchar getc fgetc fgets ungetc fopen freopen fdopen fclose fflush fread fwrite fseek ftell rewind feof
    ferror perror setbuf setvbuf rename tmpfile fileno popen pclose getline getdelim remove clearerr fgetpos fsetpos fseeko ftello
    tmpnam tempnam asprintf vasprintf dprintf vscanf vfscanf vsscanf setlinebuf fmemopen open_memstream flockfile
    funlockfile`,
  "stdlib.h": `malloc calloc realloc free exit abort atoi atol atoll atof strtol strtoll strtoul strtoull strtod strtof
    rand srand drand48 qsort bsearch getenv`,
  "string.h": `memcpy memmove memset memcmp memchr strlen strnlen strcmp strncmp strcasecmp strncasecmp strcpy strncpy
    strcat strncat strchr strrchr strstr strspn strcspn strpbrk strtok strdup strerror`,
  "time.h": `clock time difftime mktime asctime ctime gmtime localtime gmtime_r localtime_r strftime nanosleep
    clock_gettime clock_getres timespec_get clock_settime clock_nanosleep asctime_r ctime_r strptime timegm timelocal
    tzset getdate timer_create timer_delete timer_gettime timer_settime`,
});

/** Types, objects and macros of the global namespace. */
export const GLOBAL_NAMES = byName({
  "errno.h": "errno EINVAL ENOMEM ENOENT ERANGE",
  "float.h": "FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON",
  "limits.h": "CHAR_BIT INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX LLONG_MAX ULLONG_MAX SHRT_MAX USHRT_MAX",
  "stdarg.h": "va_list",
  "stddef.h": "ptrdiff_t",
  "stdint.h": `int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t uintptr_t intmax_t uintmax_t
    SIZE_MAX INT32_MAX INT32_MIN INT64_MAX INT64_MIN UINT8_MAX UINT16_MAX UINT32_MAX UINT64_MAX`,
  "stdio.h": "FILE fpos_t stdin stdout stderr EOF BUFSIZ FILENAME_MAX SEEK_SET SEEK_CUR SEEK_END",
  "time.h":
    "CLOCKS_PER_SEC CLOCK_MONOTONIC CLOCK_MONOTONIC_RAW CLOCK_REALTIME CLOCK_PROCESS_CPUTIME_ID time_t clock_t tm",
});

/** Members of `std`. */
export const STD_NAMES = byName({
  algorithm: `all_of any_of none_of for_each find find_if count count_if equal copy copy_if copy_n fill fill_n transform
    generate remove_if replace reverse rotate shuffle unique partition sort stable_sort partial_sort nth_element
    lower_bound upper_bound binary_search min max minmax clamp min_element max_element`,
  array: "array",
  atomic: "atomic atomic_flag",
  bitset: "bitset",
  cctype: "isalnum isalpha isdigit isspace tolower toupper",
  chrono: "chrono",
  complex: "complex",
  cstddef: "byte max_align_t",
  cstdint: "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t uintptr_t",
  cstdio: "FILE printf fprintf sprintf snprintf puts fopen fclose fflush fread fwrite",
  cstring: "memcpy memmove memset memcmp strlen strcmp strncmp strcpy strncpy strerror",
  ctime: "clock clock_t time time_t tm localtime strftime",
  deque: "deque",
  exception: "exception exception_ptr terminate",
  fstream: "ifstream ofstream fstream basic_ifstream basic_ofstream basic_fstream",
  functional: "function bind ref cref less greater plus minus multiplies equal_to hash",
  initializer_list: "initializer_list",
  iomanip: "setw setprecision setfill",
  iostream: "cin cout cerr clog endl",
  iterator: "back_inserter distance advance iterator_traits ostream_iterator",
  limits: "numeric_limits",
  list: "list",
  map: "map multimap",
  memory: "unique_ptr shared_ptr weak_ptr make_unique make_shared addressof",
  mutex: "mutex lock_guard unique_lock once_flag call_once",
  new: "bad_alloc nothrow nothrow_t align_val_t launder",
  numeric: "accumulate iota inner_product partial_sum gcd lcm",
  optional: "optional nullopt",
  queue: "queue priority_queue",
  random: `mt19937 mt19937_64 random_device default_random_engine uniform_int_distribution uniform_real_distribution
    normal_distribution`,
  set: "set multiset",
  sstream: "stringstream istringstream ostringstream basic_stringstream basic_istringstream basic_ostringstream",
  stack: "stack",
  stdexcept: "runtime_error logic_error invalid_argument out_of_range length_error domain_error overflow_error",
  string: "string basic_string to_string stoi stol stoul stof stod getline",
  string_view: "string_view",
  thread: "thread this_thread",
  tuple: "tuple make_tuple tie",
  type_traits: `enable_if enable_if_t conditional conditional_t is_same is_same_v is_integral is_floating_point
    remove_reference decay integral_constant true_type false_type`,
  unordered_map: "unordered_map",
  unordered_set: "unordered_set",
  utility: "pair make_pair move forward swap exchange declval index_sequence make_index_sequence",
  variant: "variant",
  vector: "vector",
});
