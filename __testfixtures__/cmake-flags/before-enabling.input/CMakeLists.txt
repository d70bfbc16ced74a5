project(app LANGUAGES CXX)
string(APPEND CMAKE_CUDA_FLAGS " -lineinfo")
add_subdirectory(gpu)
