struct Value;
struct Bits;
__device__ int load, cast;

__global__ void count(unsigned* p, unsigned long long* wide, float* sum) {
  __nv_atomic_fetch_add(p, 1, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE);
  p[1] = __nv_atomic_load_n(p + 2, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_SYSTEM);
  __nv_atomic_store_n(p + 3, 7, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK);
  wide[1] = __nv_atomic_exchange_n(wide, 5, __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
  p[4] = __nv_atomic_compare_exchange_n(p + 5, p + 6, 1, false, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  sum[1] = __nv_atomic_fetch_add(sum, 2.0f, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_SYSTEM);
  p[7] = __nv_atomic_fetch_max(p + 8, 3, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_SYSTEM);
}

#ifdef __NV_ATOMIC_RELAXED
#error The orders are enumerators.
#endif
static_assert(__is_enum(decltype(__NV_ATOMIC_SEQ_CST)) && __is_enum(decltype(__NV_THREAD_SCOPE_BLOCK)), "");

struct Loose { long long a, b; };
template <class T> __device__ auto exchanges(T* p) -> decltype(atomicExch(p, *p), char());
__device__ long exchanges(void*);
__device__ void probe(Loose* p) { static_assert(sizeof(exchanges(p)) == sizeof(long), "aligned to 8 bytes only"); }
