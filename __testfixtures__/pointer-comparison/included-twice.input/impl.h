__device__ inline bool ok(handle h) { return h > 0; }
