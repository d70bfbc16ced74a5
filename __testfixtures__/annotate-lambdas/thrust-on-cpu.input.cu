#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#include <thrust/device_vector.h>
#include <thrust/transform.h>
void step(thrust::device_vector<int>& v) {
  thrust::transform(v.begin(), v.end(), v.begin(), [](int x) { return x + 1; });
}
