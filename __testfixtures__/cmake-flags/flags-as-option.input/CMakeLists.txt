project(app LANGUAGES CUDA)
add_library(app app.cu)
target_compile_options(app PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:${CMAKE_CUDA_FLAGS}> -DTILE=4)
