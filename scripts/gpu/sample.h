// What one thread of a kernel reads and writes.
#pragma once

const int ARGUMENTS = 4;

// The host fills each field, and a parameter takes the one of its type.
struct Input {
  float single[4];
  double wide[2];
  unsigned long long bits[2];
};

// `kind` is 'f' for floats, 'd' for doubles and 'i' for the rest.
struct alignas(16) Value {
  unsigned char bytes[16];
  char kind, size;
};

// A kernel that takes a `float*` works on the result.
struct Sample {
  Value result, arguments[ARGUMENTS];
  Input inputs[ARGUMENTS];
};
