project(app LANGUAGES CXX CUDA)
set(CMAKE_REQUIRED_FLAGS "${CMAKE_CUDA_FLAGS}")
check_cxx_source_compiles("int main() {}" WORKS)
