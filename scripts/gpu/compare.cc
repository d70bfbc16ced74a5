// Runs the kernels of two fatbins on the same samples, and prints those whose results differ.
// Usage: compare FOLDER, which holds nvcc.fatbin, clang.fatbin and kernels.txt. A line there is `NAME THREADS LABEL`.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <cuda_runtime.h>
#include <fstream>
#include <limits>
#include <random>
#include <string>
#include <vector>
#include "sample.h"

using Samples = std::vector<Sample>;

std::string current = "Start";

void check(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::printf("%s: %s\n", current.c_str(), cudaGetErrorName(error));
  std::exit(2);
}

std::mt19937_64 draw(20240229);
template <class T> T one_of(std::initializer_list<T> choices) { return choices.begin()[draw() % choices.size()]; }

template <class T> T real() {
  using Limits = std::numeric_limits<T>;
  const T unit = std::ldexp(T(draw() >> 1), -63);
  const T edge = one_of<T>({0, 0.5, 1, 1.5, 2, 2.5, Limits::denorm_min(), Limits::min() / 3, Limits::min(), Limits::max(),
                            Limits::infinity(), Limits::quiet_NaN(), 0x1p31, 0x1p32, 0x1p63});
  const T of_any_size = std::ldexp(unit, int(draw() % (2 * Limits::max_exponent + 20)) - Limits::max_exponent - 20);
  return one_of<T>({edge, edge, unit, 4 * unit, 100 * unit, T(draw() % 40), of_any_size, of_any_size}) * one_of<T>({1, 1, -1});
}

uint64_t integer() {
  uint64_t lanes = 0;
  for (int lane = 0; lane < 8; lane++) lanes = lanes << 8 | one_of<uint64_t>({0, 0, 1, 0x7f, 0x80, 0xff, 0xff});
  return one_of<uint64_t>({draw(), draw(), draw() >> draw() % 64, lanes, draw() % 140 - 70, draw() % 4});
}

Samples drawn(size_t count) {
  Samples samples(count);
  for (Sample& sample : samples) {
    for (Input& input : sample.inputs)
      input = {{real<float>(), real<float>(), real<float>(), real<float>()}, {real<double>(), real<double>()}, {integer(), integer()}};
    const float start = (draw() % 800) / 100.0f;
    sample.result = {{}, 'f', sizeof start};
    std::memcpy(sample.result.bytes, &start, sizeof start);
  }
  return samples;
}

/** A kernel for one thread is launched once for each sample. */
Samples results(cudaLibrary_t fatbin, const std::string& name, unsigned threads, Samples samples) {
  cudaKernel_t kernel;
  Sample* copies;
  const size_t size = samples.size() * sizeof(Sample);
  check(cudaLibraryGetKernel(&kernel, fatbin, name.c_str()));
  check(cudaMalloc(&copies, size));
  check(cudaMemcpy(copies, samples.data(), size, cudaMemcpyHostToDevice));
  for (Sample* first = copies; first < copies + samples.size(); first += threads) {
    void* parameters[] = {&first};
    check(cudaLaunchKernel(kernel, 1, threads, parameters));
  }
  check(cudaMemcpy(samples.data(), copies, size, cudaMemcpyDeviceToHost));
  check(cudaFree(copies));
  return samples;
}

cudaLibrary_t loaded(const std::string& path) {
  cudaLibrary_t fatbin;
  check(cudaLibraryLoadFromFile(&fatbin, path.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  return fatbin;
}

template <class T> T lane(const Value& value, size_t index) {
  T read{};
  std::memcpy(&read, value.bytes + index * sizeof(T), sizeof(T));
  return read;
}

/** In steps between neighbouring numbers. All NaNs are alike, and the two zeros are not. */
template <class T, class Bits> double steps(const Value& a, const Value& b) {
  const auto rank = [](Bits bits) { return bits < 0 ? -1.0L - (bits & std::numeric_limits<Bits>::max()) : 1.0L * bits; };
  double most = 0;
  for (size_t index = 0; index < a.size / sizeof(T); index++) {
    const int nans = std::isnan(lane<T>(a, index)) + std::isnan(lane<T>(b, index));
    if (nans < 2) most = std::fmax(most, nans ? INFINITY : std::fabs(rank(lane<Bits>(a, index)) - rank(lane<Bits>(b, index))));
  }
  return most;
}

double distance(const Value& a, const Value& b) {
  if (a.kind != b.kind || a.size != b.size) return INFINITY;
  if (a.kind == 'f') return steps<float, int32_t>(a, b);
  if (a.kind == 'd') return steps<double, int64_t>(a, b);
  return std::memcmp(a.bytes, b.bytes, a.size) ? INFINITY : 0;
}

void print(const char* title, const Sample& sample) {
  const auto print_value = [](const Value& value) {
    if (value.kind == 'f') std::printf(" %.9gf", lane<float>(value, 0));
    if (value.kind == 'd') std::printf(" %.17g", lane<double>(value, 0));
    if (value.kind == 'i') std::printf(" 0x%0*lx", 2 * std::min<int>(value.size, 8), lane<uint64_t>(value, 0));
  };
  std::printf("; %s", title);
  for (const Value& value : sample.arguments) print_value(value);
  std::printf(" ->");
  print_value(sample.result);
}

bool are_same(const std::string& label, const Samples& nvcc, const Samples& clang) {
  size_t differing = 0, worst = 0;
  double most = 0;
  for (size_t index = 0; index < nvcc.size(); index++) {
    double apart = distance(nvcc[index].result, clang[index].result);
    for (int at = 0; at < ARGUMENTS; at++) apart = std::fmax(apart, distance(nvcc[index].arguments[at], clang[index].arguments[at]));
    differing += apart > 0;
    if (apart > most) most = apart, worst = index;
  }
  if (differing == 0) return true;
  std::printf("%s: %zu of %zu differ, by up to %.3g ulp", label.c_str(), differing, nvcc.size(), most);
  print("nvcc", nvcc[worst]);
  print("clang", clang[worst]);
  std::puts("");
  return false;
}

int main(int, char** words) {
  const std::string folder = words[1];
  const cudaLibrary_t nvcc = loaded(folder + "/nvcc.fatbin"), clang = loaded(folder + "/clang.fatbin");

  const Samples many = drawn(4096), few = drawn(8);
  std::ifstream list(folder + "/kernels.txt");
  std::string name, label;
  unsigned threads, all = 0, same = 0;
  for (; list >> name >> threads >> std::ws && std::getline(list, label); all++) {
    const Samples& samples = threads == 1 ? few : many;
    current = label;
    same += are_same(label, results(nvcc, name, threads, samples), results(clang, name, threads, samples));
  }
  std::printf("%s: %u of %u kernels give the same results\n", folder.c_str(), same, all);
  return all == 0 || same < all;
}
