#pragma once
#include <ostream>
struct Sink { std::ostream* out; };
float decay(float x);
float gain(float x);
float logged(float x, Sink sink);
