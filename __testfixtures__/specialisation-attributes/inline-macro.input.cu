#define HOST_DEVICE_INLINE __host__ __device__ inline
template <class T> HOST_DEVICE_INLINE int width() { return sizeof(T); }
// Other units link to this, so it must not become inline.
template <> __host__ int width<bool>() { return 7; }
