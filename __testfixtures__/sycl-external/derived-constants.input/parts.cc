#include <cmath>
#include "parts.h"
struct Rates { float half; Rates() : half(0.5f) {} };
const Rates rates;
const float root = std::sqrt(2.0f);
const float twice = 2 * root;
float decay(float x) { return x * rates.half; }
float gain(float x) { return x * twice; }
float logged(float x, Sink sink) {
  if (sink.out) *sink.out << x;
  return x;
}
