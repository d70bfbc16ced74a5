// Calls a function with a sample's inputs, and keeps its result and what it writes through pointers.
#pragma once
#include <cmath>
#include <cstdlib>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <type_traits>
#include "sample.h"

template <class T, class... Others> constexpr bool is_one_of = (std::is_same_v<T, Others> || ...);
template <class T> constexpr char kind_of = is_one_of<T, float, float2, float4> ? 'f' : is_one_of<T, double, double2> ? 'd' : 'i';

template <class T> __device__ T& keep(Value& value, const T& kept) {
  value.kind = kind_of<T>;
  value.size = sizeof(T);
  return *(T*)value.bytes = kept;
}

template <class Parameter> __device__ auto argument(Sample& sample, int index) {
  using T = std::remove_cv_t<std::remove_pointer_t<Parameter>>;
  const Input& input = sample.inputs[index];
  Value& value = sample.arguments[index];
  if constexpr (std::is_same_v<T, bool>) keep(value, bool(input.bits[0] & 1));
  else if constexpr (std::is_enum_v<T>) keep(value, T(input.bits[0] & 3));
  else if constexpr (is_one_of<T, __half, __nv_bfloat16>) keep(value, T(input.single[0]));
  else keep(value, *(const T*)(kind_of<T> == 'f' ? (const void*)input.single : kind_of<T> == 'd' ? (const void*)input.wide : input.bits));
  if constexpr (std::is_pointer_v<Parameter>) return (Parameter)value.bytes;
  else return *(T*)value.bytes;
}

// The comma of a void call is the built-in one, and keeps nothing.
struct Result {
  Value& value;
};
template <class T> __device__ void operator,(const T& returned, Result result) { keep(result.value, returned); }
