project(app LANGUAGES CXX CUDA)
if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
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
  # With nvcc, a link finds the stubs of the driver's libraries.
  find_path(CLANGIFY_CUDA_STUBS libcuda.so PATHS ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES} PATH_SUFFIXES stubs NO_DEFAULT_PATH)
  if(CLANGIFY_CUDA_STUBS)
    list(PREPEND CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES "${CLANGIFY_CUDA_STUBS}")
    add_link_options("-L${CLANGIFY_CUDA_STUBS}")
  endif()
  # Cooperative groups hide their clusters from a compiler that does not ask for them.
  if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 17)
    add_compile_definitions($<$<COMPILE_LANGUAGE:CUDA>:_CG_CLUSTER_INTRINSICS_AVAILABLE>)
  endif()
  # To nvcc, typeof is a keyword under every standard.
  add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-fgnu-keywords>)
endif()
if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
  string(PREPEND CMAKE_CUDA_FLAGS "-Xarch_device -O3 -Wno-unknown-cuda-version -Qunused-arguments ")
endif()
add_executable(app app.cu)
target_link_libraries(app PRIVATE cuda)
