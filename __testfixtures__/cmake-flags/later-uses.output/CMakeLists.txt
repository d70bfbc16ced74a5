project(app LANGUAGES CXX CUDA)
if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
  # nvcc optimizes device code unasked, and its square roots are exact.
  string(PREPEND CMAKE_CUDA_FLAGS "-Xarch_device -O3 -Wno-unknown-cuda-version -Qunused-arguments ")
  # nvcc tolerates a missing return, an unset argument, a pointer cast and a test for null.
  string(PREPEND CMAKE_CUDA_FLAGS "-fno-strict-return -Xclang -no-enable-noundef-analysis -fno-strict-aliasing -Xarch_device -fno-delete-null-pointer-checks ")
  if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 21)
    # clang would fuse multiplications inside powf and its kin too.
    string(PREPEND CMAKE_CUDA_FLAGS "-Xarch_device -ffp-contract=fast-honor-pragmas ")
  endif()
  # Newer GPUs need PTX. CMake takes it out again for an architecture with -real.
  string(PREPEND CMAKE_CUDA_FLAGS "--cuda-include-ptx=all ")
endif()
set(OPTIONS --use_fast_math)
list(REMOVE_ITEM OPTIONS --use_fast_math)
add_compile_options(${OPTIONS})

string(REPLACE ";" "," JOINED "-Wall;-fwrapv")
string(APPEND CMAKE_CUDA_FLAGS " -Xcompiler=${JOINED}")
string(REPLACE "," " " SPLIT "-Wall,-fwrapv")
if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
  string(APPEND CMAKE_CUDA_FLAGS " ${SPLIT}")
else()
  string(APPEND CMAKE_CUDA_FLAGS " -Xcompiler \"${SPLIT}\"")
endif()

set(PROFILE "-O2 -pg")
string(APPEND CMAKE_CXX_FLAGS " ${PROFILE}")
string(APPEND CMAKE_CUDA_FLAGS " ${PROFILE}")
