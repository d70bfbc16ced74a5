cmake_minimum_required(VERSION 3.18)
project(app LANGUAGES CUDA)
add_library(a OBJECT a.cu)
add_library(b OBJECT a.cu)
target_compile_options(a PRIVATE
  -O2 # fast
  -Wno-deprecated-gpu-targets -DCHECKS=1
)
set_target_properties(a PROPERTIES COMPILE_FLAGS -Wno-deprecated-gpu-targets CUDA_STANDARD 17)
set_target_properties(b PROPERTIES COMPILE_OPTIONS -arch=sm_80 CUDA_STANDARD 17)
set_source_files_properties(a.cu PROPERTIES COMPILE_OPTIONS "-Xptxas;-v;--prec-sqrt=false")
set(VERBOSE "-O2 -Xptxas -v")
target_compile_options(b PRIVATE "SHELL:${VERBOSE}")
