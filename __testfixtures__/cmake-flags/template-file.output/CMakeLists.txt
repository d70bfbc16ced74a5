project(app LANGUAGES CUDA)
if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
  # nvcc optimizes device code unasked, and its square roots are exact.
  string(PREPEND CMAKE_CUDA_FLAGS "-Xarch_device -O3 -Wno-unknown-cuda-version -Qunused-arguments ")
  if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 21)
    string(PREPEND CMAKE_CUDA_FLAGS "-Xarch_device -mllvm=-nvvm-reflect-add=__CUDA_PREC_SQRT=1 ")
  endif()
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
