project(app LANGUAGES CUDA)
string(APPEND CMAKE_CUDA_FLAGS " -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80 -rdc=true")
add_executable(app a.cu)
set_target_properties(app PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
