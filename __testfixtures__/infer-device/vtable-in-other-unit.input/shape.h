#pragma once
struct Shape {
  float r;
  Shape(float x) : r(x) {}
  __host__ __device__ virtual float area() const;
};
