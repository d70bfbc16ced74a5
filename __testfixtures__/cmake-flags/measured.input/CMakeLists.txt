project(app LANGUAGES CUDA)
add_compile_definitions($<$<NOT:$<BOOL:${CMAKE_CUDA_FLAGS}>>:LANES=4>)
