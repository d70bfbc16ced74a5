template <class ValuesType> __device__ float first(const ValuesType* values);
template <class AllType> __device__ float first(const AllType* all) { return all[0]; }
template <class AType, class... RestType> static inline __device__ float sum(AType a, int n, RestType&&... rest) { return (a + ... + rest) * n; }

struct ValueType {};
template <class T> struct Scale {
  T by;
  template <class ValueType2, class Type> __device__ T operator()(ValueType2 value, Type) const { return by * value; }
};
struct Shift {
  template <class StepType> __device__ int by(StepType step);
};
template <class StepType> __device__ int Shift::by(StepType step) { return step + 1; }

__global__ void run(float* p) { *p = first(p) + sum(p[1], 2, p[2], 3) + Scale<float>{2}(p[3], 0) + Shift{}.by(p[4]); }
