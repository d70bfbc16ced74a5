cmake_minimum_required(VERSION 3.18)
project(app LANGUAGES CUDA)
if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
  # nvcc optimizes device code unasked, and its square roots are exact.
  string(PREPEND CMAKE_CUDA_FLAGS "-Xarch_device -O3 -Wno-unknown-cuda-version -Qunused-arguments ")
  if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 21)
    string(PREPEND CMAKE_CUDA_FLAGS "-Xarch_device -mllvm=-nvvm-reflect-add=__CUDA_PREC_SQRT=1 ")
    set(CLANGIFY_CUDA_FAST_SQRT -mllvm=-nvvm-reflect-add=__CUDA_PREC_SQRT=0)
  endif()
  # nvcc tolerates a missing return, an unset argument, a pointer cast and a test for null.
  string(PREPEND CMAKE_CUDA_FLAGS "-fno-strict-return -Xclang -no-enable-noundef-analysis -fno-strict-aliasing -Xarch_device -fno-delete-null-pointer-checks ")
  # Hashes rely on an int that wraps around, as it mostly does with nvcc.
  string(PREPEND CMAKE_CUDA_FLAGS "-fwrapv ")
  if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 21)
    # clang would fuse multiplications inside powf and its kin too.
    string(PREPEND CMAKE_CUDA_FLAGS "-Xarch_device -ffp-contract=fast-honor-pragmas ")
  endif()
endif()
add_library(a OBJECT a.cu)
add_library(b OBJECT a.cu)
if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
  target_compile_options(a PRIVATE
    -O2 # fast
     -DCHECKS=1
  )
else()
  target_compile_options(a PRIVATE
    -O2 # fast
    -Wno-deprecated-gpu-targets -DCHECKS=1
  )
endif()
if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
  set_target_properties(a PROPERTIES COMPILE_FLAGS "" CUDA_STANDARD 17)
else()
  set_target_properties(a PROPERTIES COMPILE_FLAGS -Wno-deprecated-gpu-targets CUDA_STANDARD 17)
endif()
if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
  set_target_properties(b PROPERTIES COMPILE_OPTIONS "--offload-arch=sm_80;--cuda-include-ptx=sm_80" CUDA_STANDARD 17)
else()
  set_target_properties(b PROPERTIES COMPILE_OPTIONS -arch=sm_80 CUDA_STANDARD 17)
endif()
if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
  set_source_files_properties(a.cu PROPERTIES COMPILE_OPTIONS "-Xcuda-ptxas;-v;-Xarch_device;-mllvm=-nvptx-prec-sqrtf32=0;${CLANGIFY_CUDA_FAST_SQRT}")
else()
  set_source_files_properties(a.cu PROPERTIES COMPILE_OPTIONS "-Xptxas;-v;--prec-sqrt=false")
endif()
if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
  set(VERBOSE "-O2 -Xcuda-ptxas -v")
else()
  set(VERBOSE "-O2 -Xptxas -v")
endif()
target_compile_options(b PRIVATE "SHELL:${VERBOSE}")
