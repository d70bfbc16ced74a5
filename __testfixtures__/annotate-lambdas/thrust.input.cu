#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>

void algorithms(int* onDevice, int* onHost, int n) {
  thrust::for_each(thrust::device, onDevice, onDevice + n, [](int& x) { x = 1; });
  thrust::device_ptr<int> first(onDevice);
  thrust::for_each(first, first + n, [=](int& x) { x += n; });
  thrust::for_each(thrust::host, onHost, onHost + n, [&](int& x) { x += n; });
  thrust::for_each(onHost, onHost + n, [](int& x) { x = 2; });
}
