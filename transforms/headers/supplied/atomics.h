// A configuration for C++98 may read this file without needing it.
#if __cplusplus >= 201103L
// Enumerators, as nvcc has them: an #ifdef and an overload can tell.
#ifndef __NV_ATOMIC_RELAXED
enum { __NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELEASE, __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_SEQ_CST };
#endif
#ifndef __NV_THREAD_SCOPE_THREAD
enum { __NV_THREAD_SCOPE_THREAD, __NV_THREAD_SCOPE_BLOCK, __NV_THREAD_SCOPE_CLUSTER, __NV_THREAD_SCOPE_DEVICE, __NV_THREAD_SCOPE_SYSTEM };
#endif

#if __CUDA_ARCH__ >= 900
#define CLANGIFY_CLUSTER ".cluster"
#else
#define CLANGIFY_CLUSTER ".gpu"
#endif
// The order and the scope are constants, so one instruction is left of each choice.
#define CLANGIFY_SCOPED(HEAD, TAIL, ...) \
  if (scope <= 1) asm volatile(HEAD ".cta" TAIL : __VA_ARGS__ : "memory"); \
  else if (scope == 2) asm volatile(HEAD CLANGIFY_CLUSTER TAIL : __VA_ARGS__ : "memory"); \
  else if (scope == 3) asm volatile(HEAD ".gpu" TAIL : __VA_ARGS__ : "memory"); \
  else asm volatile(HEAD ".sys" TAIL : __VA_ARGS__ : "memory");
#define CLANGIFY_ORDERED(HEAD, TAIL, ...) \
  if (order == 5) fence(scope); \
  if (order == 0) { CLANGIFY_SCOPED(HEAD ".relaxed", TAIL, __VA_ARGS__) } \
  else if (order == 3) { CLANGIFY_SCOPED(HEAD ".release", TAIL, __VA_ARGS__) } \
  else if (order == 4) { CLANGIFY_SCOPED(HEAD ".acq_rel", TAIL, __VA_ARGS__) } \
  else { CLANGIFY_SCOPED(HEAD ".acquire", TAIL, __VA_ARGS__) }
#define CLANGIFY_INLINE __device__ inline __attribute__((always_inline))
#define CLANGIFY_UPDATE(NAME, T, PTX, R) \
  CLANGIFY_INLINE T NAME##_(T* p, T value, int order, int scope) { \
    T old; \
    CLANGIFY_ORDERED("atom." #NAME, PTX " %0, [%1], %2;", "=" R(old) : "l"(p), R(value)) \
    return old; \
  }
#define CLANGIFY_ACCESS(T, WIDE, PTX, R) \
  CLANGIFY_INLINE T load(T* p, int order, int scope) { \
    WIDE value; \
    if (order == 5) fence(scope); \
    if (order == 0) { CLANGIFY_SCOPED("ld.relaxed", PTX " %0, [%1];", "=" R(value) : "l"(p)) } \
    else { CLANGIFY_SCOPED("ld.acquire", PTX " %0, [%1];", "=" R(value) : "l"(p)) } \
    return value; \
  } \
  CLANGIFY_INLINE void store(T* p, WIDE value, int order, int scope) { \
    if (order == 5) fence(scope); \
    if (order == 3) { CLANGIFY_SCOPED("st.release", PTX " [%0], %1;", : "l"(p), R(value)) } \
    else { CLANGIFY_SCOPED("st.relaxed", PTX " [%0], %1;", : "l"(p), R(value)) } \
  }
#define CLANGIFY_SWAP(T, PTX, R) \
  CLANGIFY_INLINE T cas(T* p, T expected, T value, int order, int scope) { \
    T old; \
    CLANGIFY_ORDERED("atom.cas", PTX " %0, [%1], %2, %3;", "=" R(old) : "l"(p), R(expected), R(value)) \
    return old; \
  }
#define CLANGIFY_INTEGER(SIGNED, BITS, R) \
  CLANGIFY_UPDATE(add, unsigned SIGNED, ".u" #BITS, R) CLANGIFY_UPDATE(exch, unsigned SIGNED, ".b" #BITS, R) \
  CLANGIFY_UPDATE(min, unsigned SIGNED, ".u" #BITS, R) CLANGIFY_UPDATE(max, unsigned SIGNED, ".u" #BITS, R) \
  CLANGIFY_UPDATE(min, SIGNED, ".s" #BITS, R) CLANGIFY_UPDATE(max, SIGNED, ".s" #BITS, R) \
  CLANGIFY_BITWISE(bit_and, "and", unsigned SIGNED, BITS, R) CLANGIFY_BITWISE(bit_or, "or", unsigned SIGNED, BITS, R) \
  CLANGIFY_BITWISE(bit_xor, "xor", unsigned SIGNED, BITS, R)
#define CLANGIFY_BITWISE(NAME, OPERATION, T, BITS, R) \
  CLANGIFY_INLINE T NAME##_(T* p, T value, int order, int scope) { \
    T old; \
    CLANGIFY_ORDERED("atom." OPERATION, ".b" #BITS " %0, [%1], %2;", "=" R(old) : "l"(p), R(value)) \
    return old; \
  }

extern "C++" {
namespace clangify_atomics {
CLANGIFY_INLINE void fence(int scope) { CLANGIFY_SCOPED("fence.sc", ";", :) }
CLANGIFY_ACCESS(unsigned char, unsigned short, ".b8", "h") CLANGIFY_ACCESS(unsigned short, unsigned short, ".b16", "h")
CLANGIFY_ACCESS(unsigned, unsigned, ".b32", "r") CLANGIFY_ACCESS(unsigned long long, unsigned long long, ".b64", "l")
CLANGIFY_SWAP(unsigned short, ".b16", "h") CLANGIFY_SWAP(unsigned, ".b32", "r") CLANGIFY_SWAP(unsigned long long, ".b64", "l")
CLANGIFY_INTEGER(int, 32, "r") CLANGIFY_INTEGER(long long, 64, "l")
CLANGIFY_UPDATE(add, float, ".f32", "f") CLANGIFY_UPDATE(add, double, ".f64", "d")

// The types that the instructions take: any bits of that size, a summand, and a number with an order.
template <int Bytes> struct Word;
template <> struct Word<1> { typedef unsigned char Bits; };
template <> struct Word<2> { typedef unsigned short Bits; };
template <> struct Word<4> { typedef unsigned Bits; typedef int Signed; };
template <> struct Word<8> { typedef unsigned long long Bits; typedef long long Signed; };
template <bool First, class A, class B> struct Either { typedef A Type; };
template <class A, class B> struct Either<false, A, B> { typedef B Type; };
template <class T> using Bits = typename Word<sizeof(T)>::Bits;
template <class T> using Value = typename Either<true, decltype(T()), void>::Type;
template <class T> using Summand = typename Either<(Value<T>(0.5) > 0), Value<T>, Bits<T>>::Type;
template <class T> using Ordered = typename Either<(Value<T>(0.5) > 0), void,
    typename Either<(Value<T>(-1) < 0), typename Word<sizeof(T)>::Signed, Bits<T>>::Type>::Type;
// nvcc's conditions, so that code which tests for these atomics takes its other way for the same types.
template <class T> using IfWide = char (*)[sizeof(T) == 16 && alignof(T) >= 16 && __is_trivially_copyable(T)];

template <class To, class From> CLANGIFY_INLINE To cast(const From& from) { return __builtin_bit_cast(To, from); }
}

#define CLANGIFY_ORDER int order, int scope = __NV_THREAD_SCOPE_SYSTEM
#define CLANGIFY_FETCH(NAME, CALL, AS, OPERAND) \
  template <class T> CLANGIFY_INLINE clangify_atomics::Value<T> __nv_atomic_fetch_##NAME(T* p, clangify_atomics::Value<T> value, CLANGIFY_ORDER) { \
    return clangify_atomics::CALL((clangify_atomics::AS<T>*)p, OPERAND, order, scope); \
  } \
  template <class T> CLANGIFY_INLINE void __nv_atomic_##NAME(T* p, clangify_atomics::Value<T> value, CLANGIFY_ORDER) { \
    __nv_atomic_fetch_##NAME(p, value, order, scope); \
  }
CLANGIFY_FETCH(add, add_, Summand, value) CLANGIFY_FETCH(sub, add_, Summand, -clangify_atomics::Summand<T>(value))
CLANGIFY_FETCH(min, min_, Ordered, value) CLANGIFY_FETCH(max, max_, Ordered, value)

#define CLANGIFY_FETCH_BITS(FETCH, PLAIN, CALL) \
  template <class T> CLANGIFY_INLINE clangify_atomics::Value<T> FETCH(T* p, clangify_atomics::Value<T> value, CLANGIFY_ORDER) { \
    return clangify_atomics::CALL((clangify_atomics::Bits<T>*)p, value, order, scope); \
  } \
  template <class T> CLANGIFY_INLINE void PLAIN(T* p, clangify_atomics::Value<T> value, CLANGIFY_ORDER) { FETCH(p, value, order, scope); }
CLANGIFY_FETCH_BITS(__nv_atomic_fetch_and, __nv_atomic_and, bit_and_)
CLANGIFY_FETCH_BITS(__nv_atomic_fetch_or, __nv_atomic_or, bit_or_)
CLANGIFY_FETCH_BITS(__nv_atomic_fetch_xor, __nv_atomic_xor, bit_xor_)

template <class T> CLANGIFY_INLINE clangify_atomics::Value<T> __nv_atomic_load_n(T* p, CLANGIFY_ORDER) {
  namespace own = clangify_atomics;
  return own::cast<own::Value<T>>(own::load((own::Bits<T>*)p, order, scope));
}
template <class T> CLANGIFY_INLINE void __nv_atomic_store_n(T* p, clangify_atomics::Value<T> value, CLANGIFY_ORDER) {
  namespace own = clangify_atomics;
  own::store((own::Bits<T>*)p, own::cast<own::Bits<T>>(value), order, scope);
}
template <class T> CLANGIFY_INLINE clangify_atomics::Value<T> __nv_atomic_exchange_n(T* p, clangify_atomics::Value<T> value, CLANGIFY_ORDER) {
  namespace own = clangify_atomics;
  return own::cast<own::Value<T>>(own::exch_((own::Bits<T>*)p, own::cast<own::Bits<T>>(value), order, scope));
}
template <class T>
CLANGIFY_INLINE bool __nv_atomic_compare_exchange_n(T* p, clangify_atomics::Value<T>* expected, clangify_atomics::Value<T> value, bool, int success, int failure,
                                                    int scope = __NV_THREAD_SCOPE_SYSTEM) {
  namespace own = clangify_atomics;
  // One instruction serves both outcomes, so it takes the stronger order.
  int order = failure == 5 || success == 0 ? failure : success == 3 && failure != 0 ? 4 : success;
  own::Bits<T> wanted = own::cast<own::Bits<T>>(*expected), old = own::cas((own::Bits<T>*)p, wanted, own::cast<own::Bits<T>>(value), order, scope);
  if (old != wanted) *expected = own::cast<own::Value<T>>(old);
  return old == wanted;
}
template <class T> CLANGIFY_INLINE void __nv_atomic_load(T* p, clangify_atomics::Value<T>* result, CLANGIFY_ORDER) {
  *result = __nv_atomic_load_n(p, order, scope);
}
template <class T> CLANGIFY_INLINE void __nv_atomic_store(T* p, const clangify_atomics::Value<T>* value, CLANGIFY_ORDER) {
  __nv_atomic_store_n(p, *value, order, scope);
}
template <class T> CLANGIFY_INLINE void __nv_atomic_exchange(T* p, const clangify_atomics::Value<T>* value, clangify_atomics::Value<T>* result, CLANGIFY_ORDER) {
  *result = __nv_atomic_exchange_n(p, *value, order, scope);
}
template <class T>
CLANGIFY_INLINE bool __nv_atomic_compare_exchange(T* p, clangify_atomics::Value<T>* expected, const clangify_atomics::Value<T>* value, bool weak, int success,
                                                  int failure, int scope = __NV_THREAD_SCOPE_SYSTEM) {
  return __nv_atomic_compare_exchange_n(p, expected, *value, weak, success, failure, scope);
}
CLANGIFY_INLINE void __nv_atomic_thread_fence(int, int scope = __NV_THREAD_SCOPE_SYSTEM) { clangify_atomics::fence(scope); }

#define CLANGIFY_WIDE(SUFFIX, SCOPE) \
  template <class T, clangify_atomics::IfWide<T> = nullptr> \
  CLANGIFY_INLINE T atomicCAS##SUFFIX(T* p, T expected, T value) { \
    ulonglong2 a = clangify_atomics::cast<ulonglong2>(expected), b = clangify_atomics::cast<ulonglong2>(value), old; \
    asm volatile("{ .reg .b128 a, b, d; mov.b128 a, {%3, %4}; mov.b128 b, {%5, %6}; atom.cas" SCOPE ".b128 d, [%2], a, b; mov.b128 {%0, %1}, d; }" \
                 : "=l"(old.x), "=l"(old.y) : "l"(p), "l"(a.x), "l"(a.y), "l"(b.x), "l"(b.y) : "memory"); \
    return clangify_atomics::cast<T>(old); \
  } \
  template <class T, clangify_atomics::IfWide<T> = nullptr> CLANGIFY_INLINE T atomicExch##SUFFIX(T* p, T value) { \
    ulonglong2 b = clangify_atomics::cast<ulonglong2>(value), old; \
    asm volatile("{ .reg .b128 b, d; mov.b128 b, {%3, %4}; atom.exch" SCOPE ".b128 d, [%2], b; mov.b128 {%0, %1}, d; }" \
                 : "=l"(old.x), "=l"(old.y) : "l"(p), "l"(b.x), "l"(b.y) : "memory"); \
    return clangify_atomics::cast<T>(old); \
  }
CLANGIFY_WIDE(, "") CLANGIFY_WIDE(_block, ".cta") CLANGIFY_WIDE(_system, ".sys")
}

#undef CLANGIFY_CLUSTER
#undef CLANGIFY_SCOPED
#undef CLANGIFY_ORDERED
#undef CLANGIFY_INLINE
#undef CLANGIFY_UPDATE
#undef CLANGIFY_ACCESS
#undef CLANGIFY_SWAP
#undef CLANGIFY_INTEGER
#undef CLANGIFY_BITWISE
#undef CLANGIFY_ORDER
#undef CLANGIFY_FETCH
#undef CLANGIFY_FETCH_BITS
#undef CLANGIFY_WIDE
#endif
