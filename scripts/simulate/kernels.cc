// The part of CUDA's runtime that finds and launches kernels, and finds device variables.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <fatbinary_section.h>
#include <fstream>
#include <map>
#include <mutex>
#include <string>
#include <unistd.h>
#include <vector>
#include "threads.h"

namespace {
/** Fatbins that are linked with each other. They are translated when the first of their symbols is used. */
struct Module {
  std::vector<std::string_view> fatbins;
  std::map<std::string, const Symbol*> symbols;
  bool is_loaded = false;

  void load() {
    const std::string folder = std::getenv("SIMULATE_FOLDER");
    std::string command = "node \"$SIMULATE_LIBRARY\" \"$SIMULATE_FOLDER\"";
    for (size_t index = 0; index < fatbins.size(); index++) {
      const std::string name = "/" + std::to_string(getpid()) + "-" + std::to_string(index) + ".fatbin";
      std::ofstream(folder + name, std::ios::binary) << fatbins[index];
      command += " \"$SIMULATE_FOLDER\"" + name;
    }
    char path[4096] = {};
    FILE* output = popen(command.c_str(), "r");
    if (!std::fgets(path, sizeof path, output) || pclose(output) != 0) unsupported("this PTX");
    void* library = dlopen(path, RTLD_NOW);
    if (!library) unsupported(dlerror());
    for (auto* each = static_cast<const Symbol*>(dlsym(library, "symbols")); each->name; each++) symbols.emplace(each->name, each);
    is_loaded = true;
  }

  const Symbol* find(const std::string& name) {
    if (!is_loaded) load();
    if (!symbols.count(name)) fault(("no PTX defines " + name).c_str());
    return symbols[name];
  }
};

struct Registered { Module* module; std::string name; };
struct Configuration { dim3 blocks, threads; size_t shared; void* stream; };

// Registration runs before other constructors.
std::map<const void*, Registered>& registry() {
  static auto& all = *new std::map<const void*, Registered>;
  return all;
}
std::recursive_mutex device;
thread_local std::vector<Configuration> configurations;
thread_local cudaError_t last_error;

const Symbol* symbol_at(const void* host) {
  const std::lock_guard lock(device);
  const auto found = registry().find(host);
  return found == registry().end() ? nullptr : found->second.module->find(found->second.name);
}

/** Its header has its own size at offset 6, and that of the rest at 8. */
std::string_view fatbin_at(const void* start) {
  return {static_cast<const char*>(start), static_cast<const u16*>(start)[3] + static_cast<const u64*>(start)[1]};
}

cudaError_t copy_variable(const void* variable, size_t offset, size_t size, void* to, const void* from) {
  const Symbol* symbol = symbol_at(variable);
  if (!symbol) return last_error = cudaErrorInvalidSymbol;
  if (offset + size > symbol->size) return last_error = cudaErrorInvalidValue;
  char* place = static_cast<char*>(symbol->address) + offset;
  std::memcpy(to ? to : place, from ? from : place, size);
  return cudaSuccess;
}
}  // namespace

extern "C" {
Module* __cudaRegisterFatBinary(const __fatBinC_Wrapper_t* wrapper) {
  auto* module = new Module;
  if (wrapper->version != FATBINC_LINK_VERSION) module->fatbins = {fatbin_at(wrapper->data)};
  else for (auto* each = static_cast<void* const*>(wrapper->filename_or_fatbins); *each; each++) module->fatbins.push_back(fatbin_at(*each));
  return module;
}
void __cudaRegisterFatBinaryEnd(Module*) {}
void __cudaUnregisterFatBinary(Module*) {}
void __cudaRegisterFunction(Module* module, const void* host, const char*, const char* name) { registry().emplace(host, Registered{module, name}); }
void __cudaRegisterVar(Module* module, const void* host, const char*, const char* name) { registry().emplace(host, Registered{module, name}); }

unsigned __cudaPushCallConfiguration(dim3 blocks, dim3 threads, size_t shared, void* stream) {
  configurations.push_back({blocks, threads, shared, stream});
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* blocks, dim3* threads, size_t* shared, void** stream) {
  const Configuration last = configurations.back();
  configurations.pop_back();
  *blocks = last.blocks, *threads = last.threads, *shared = last.shared, *stream = last.stream;
  return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* host, dim3 blocks, dim3 threads, void** parameters, size_t shared, cudaStream_t) {
  const std::lock_guard lock(device);
  const Symbol* kernel = symbol_at(host);
  if (!kernel) return last_error = cudaErrorInvalidDeviceFunction;
  const u64 size = u64(threads.x) * threads.y * threads.z;
  if (size == 0 || size > 1024 || !blocks.x || !blocks.y || !blocks.z) return last_error = cudaErrorInvalidConfiguration;
  struct alignas(64) Line { char bytes[64]; };
  std::vector<std::vector<Line>> copies;
  std::vector<u64> arguments;
  for (const u32* bytes = kernel->parameters; *bytes; bytes++)
    arguments.push_back(reinterpret_cast<u64>(std::memcpy(copies.emplace_back(*bytes / sizeof(Line) + 1).data(), *parameters++, *bytes)));
  grid = {{threads.x, threads.y, threads.z}, {blocks.x, blocks.y, blocks.z}, {}, u32(shared)};
  run_grid(kernel, arguments.data());
  return cudaSuccess;
}

cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t* library, const char* path, cudaJitOption*, void**, unsigned, cudaLibraryOption*, void**, unsigned) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return last_error = cudaErrorFileNotFound;
  *library = reinterpret_cast<cudaLibrary_t>(new Module{{*new std::string(std::istreambuf_iterator<char>(file), {})}});
  return cudaSuccess;
}

cudaError_t cudaLibraryGetKernel(cudaKernel_t* kernel, cudaLibrary_t library, const char* name) {
  *kernel = reinterpret_cast<cudaKernel_t>(new char);
  registry().emplace(*kernel, Registered{reinterpret_cast<Module*>(library), name});
  return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* host) {
  const Symbol* kernel = symbol_at(host);
  if (!kernel) return last_error = cudaErrorInvalidDeviceFunction;
  *attributes = {};
  attributes->maxThreadsPerBlock = 1024, attributes->numRegs = 32, attributes->maxDynamicSharedSizeBytes = 48 << 10;
  attributes->ptxVersion = kernel->target, attributes->binaryVersion = 90;
  return cudaSuccess;
}

cudaError_t cudaGetSymbolAddress(void** address, const void* variable) {
  const Symbol* symbol = symbol_at(variable);
  return symbol ? *address = symbol->address, cudaSuccess : last_error = cudaErrorInvalidSymbol;
}
cudaError_t cudaMemcpyToSymbol(const void* variable, const void* from, size_t size, size_t offset, cudaMemcpyKind) {
  return copy_variable(variable, offset, size, nullptr, from);
}
cudaError_t cudaMemcpyFromSymbol(void* to, const void* variable, size_t size, size_t offset, cudaMemcpyKind) {
  return copy_variable(variable, offset, size, to, nullptr);
}
cudaError_t cudaMemcpyToSymbolAsync(const void* variable, const void* from, size_t size, size_t offset, cudaMemcpyKind, cudaStream_t) {
  return copy_variable(variable, offset, size, nullptr, from);
}
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* variable, size_t size, size_t offset, cudaMemcpyKind, cudaStream_t) {
  return copy_variable(variable, offset, size, to, nullptr);
}

cudaError_t cudaPeekAtLastError() { return last_error; }
cudaError_t cudaGetLastError() {
  const cudaError_t error = last_error;
  last_error = cudaSuccess;
  return error;
}
}
