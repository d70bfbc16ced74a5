template <class T> class Box;
template <class T> __host__ __device__ T get(const Box<T>&);
template <class T> __host__ __device__ bool operator==(const Box<T>&, const Box<T>&);
template <class T> class Box {
  friend T get<>(const Box&);
  friend bool operator== <T>(const Box&, const Box&);
  T value;
};
template <class T> __host__ __device__ T get(const Box<T>& box) { return box.value; }
template <class T> __host__ __device__ bool operator==(const Box<T>& a, const Box<T>& b) { return a.value == b.value; }
__global__ void run(Box<int>* boxes, int* p) { *p = get(*boxes) + (boxes[0] == boxes[1]); }
template <class T> __device__ T next(T x) { return x; }
template <> int next<int>(int x) { return x + 1; }
#define API(type) extern "C" type
API(int*) skip(int* p);
extern "C" __device__ int* skip(int* p) { return p + next(*p); }
