#ifndef BODY_H
#define BODY_H
#include <cstddef>

namespace sim {
struct Body {
  explicit Body(float mass);
  float energy(float speed) const;
  Body operator+(const Body& other) const;
  void print() const;
  float mass;
};

template <class T> T halved(T value);
inline float weight(const Body& body) { return body.mass * 9.81f; }
}  // namespace sim

extern "C" float damped(float speed);
#endif
