#ifndef BODY_H
#define BODY_H
#include <cstddef>
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif

namespace sim {
struct Body {
  SYCL_EXTERNAL explicit Body(float mass);
  SYCL_EXTERNAL float energy(float speed) const;
  SYCL_EXTERNAL Body operator+(const Body& other) const;
  void print() const;
  float mass;
};

template <class T> SYCL_EXTERNAL T halved(T value);
inline float weight(const Body& body) { return body.mass * 9.81f; }
}  // namespace sim

extern "C" SYCL_EXTERNAL float damped(float speed);
#endif
