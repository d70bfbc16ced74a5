#pragma once
#include "config.cuh"

struct Vec3 {
  float x = 0, y = 0, z = 0;

  PARTICLES_HD float dot(const Vec3& other) const;
  PARTICLES_HD Vec3 scaled(float factor) const;
};

inline float Vec3::dot(const Vec3& other) const { return x * other.x + y * other.y + z * other.z; }

inline Vec3 Vec3::scaled(float factor) const { return {x * factor, y * factor, z * factor}; }
