project(app LANGUAGES CXX CUDA)
add_definitions(${CMAKE_CUDA_FLAGS})
add_executable(app main.cpp a.cu)
