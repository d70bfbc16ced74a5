project(app LANGUAGES CXX CUDA)
add_executable(app main.cpp a.cu)
set_target_properties(app PROPERTIES COMPILE_FLAGS "${CMAKE_CUDA_FLAGS} -O2")
