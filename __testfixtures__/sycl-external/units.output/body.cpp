#include "body.h"
#include <cstdio>

namespace sim {
static float squared(float x) { return x * x; }
template <class T> SYCL_EXTERNAL T halved(T value) { return value / 2; }
template float halved<float>(float);

SYCL_EXTERNAL Body::Body(float mass) : mass(mass) {}
SYCL_EXTERNAL float Body::energy(float speed) const { return halved(mass) * squared(damped(speed)); }
SYCL_EXTERNAL Body Body::operator+(const Body& other) const { return Body(mass + other.mass); }
void Body::print() const { std::printf("%f\n", mass); }
}  // namespace sim
