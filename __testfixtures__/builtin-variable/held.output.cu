struct Pair { const uint3& thread; const uint3& block; }; using Position = Pair;
template <class T> __device__ Position locate(const T& a, const T& b) { return {a, b}; }
template <class T> __device__ const T* pick(bool isFirst, const T& a, const T& b) { return isFirst ? &a : &b; }
template <class T> __device__ unsigned sum(const T& a, const T& b) { return a.x + b.x; }
__global__ void mark(unsigned* p, bool isLocal) {
  Position position = locate(threadIdx, blockIdx);
  const uint3* picked = pick(isLocal, threadIdx, blockIdx);
  p[position.thread.x + picked->y] = sum(make_uint3(threadIdx.x, threadIdx.y, threadIdx.z), make_uint3(blockIdx.x, blockIdx.y, blockIdx.z));
}
struct View { const uint3& at; __device__ View(const uint3& x) : at(x) {} __device__ View(const dim3&); };
__global__ void view(unsigned* p) {
  View block{blockIdx};
  View thread(threadIdx);
  p[block.at.x] = thread.at.x;
}
struct Keeper {
  const uint3* at;
  __device__ Keeper(const uint3& x) : at(&x) {}
  __device__ Keeper(const dim3&);
  __device__ void save(const uint3& x) { at = &x; }
  __device__ void set(const uint3& x) { save(x); }
  __device__ void set(const dim3&) {}
};
__global__ void keep(unsigned* p) {
  Keeper keeper(blockIdx);
  keeper.set(threadIdx);
  *p = keeper.at->x;
}
template <class T> __device__ Pair operator+(const T& a, const T& b) { return {a, b}; }
__device__ const unsigned* axes(const uint3& v) { return &v.x; }
__device__ const unsigned* axes(const dim3& v) { return &v.x; }
__device__ auto later(const uint3& v) { return [&] { return v.x; }; }
__device__ auto later(const dim3& v) { return [&] { return v.x; }; }
__device__ unsigned along(const uint3& v, int axis) { return (&v.x)[axis]; }
__device__ unsigned along(const dim3& v, int axis) { return (&v.x)[axis]; }
__global__ void parts(unsigned* p, uint3 origin) {
  Pair pair = threadIdx + origin;
  const unsigned* first = axes((threadIdx));
  auto read = later(threadIdx);
  p[pair.thread.x + *first + read()] = along(make_uint3(threadIdx.x, threadIdx.y, threadIdx.z), 1);
}
