project(app LANGUAGES CXX CUDA)
if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
  # nvcc optimizes device code unasked, and its square roots are exact.
  string(PREPEND CMAKE_CUDA_FLAGS "-Xarch_device -O3 -Wno-unknown-cuda-version -Qunused-arguments ")
  # nvcc tolerates a missing return, an unset argument, a pointer cast and a test for null.
  string(PREPEND CMAKE_CUDA_FLAGS "-fno-strict-return -Xclang -no-enable-noundef-analysis -fno-strict-aliasing -Xarch_device -fno-delete-null-pointer-checks ")
  # Hashes rely on an int that wraps around, as it mostly does with nvcc.
  string(PREPEND CMAKE_CUDA_FLAGS "-fwrapv ")
  if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 21)
    # clang would fuse multiplications inside powf and its kin too.
    string(PREPEND CMAKE_CUDA_FLAGS "-Xarch_device -ffp-contract=fast-honor-pragmas ")
  endif()
  # Newer GPUs need PTX. CMake takes it out again for an architecture with -real.
  string(PREPEND CMAKE_CUDA_FLAGS "--cuda-include-ptx=all ")
endif()
find_package(CUDA REQUIRED)
list(APPEND CUDA_NVCC_FLAGS -lineinfo)
set(FAST --use_fast_math)
cuda_add_library(old old.cu OPTIONS ${FAST})
set(FOR_RTC --restrict)
file(WRITE options.h "#define OPTIONS \"${FOR_RTC}\"")
add_library(new new.cu)
target_compile_options(new PRIVATE ${CUDA_NVCC_FLAGS} ${FAST} ${FOR_RTC})
