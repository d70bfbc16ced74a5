project(app LANGUAGES CXX CUDA)
set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -Xcompiler -fPIC --expt-extended-lambda")
add_library(app a.cu)
#[[ target_compile_options(app PRIVATE -lineinfo) ]]
target_compile_options(app PRIVATE
  $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--use_fast_math>
  $<$<CXX_COMPILER_ID:MSVC>:-Xcompiler="\"/wd4819 /wd4244\"">)
