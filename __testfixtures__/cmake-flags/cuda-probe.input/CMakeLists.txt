project(app LANGUAGES CXX CUDA)
try_compile(WORKS ${CMAKE_BINARY_DIR} ${PROBE} CMAKE_FLAGS "-DCMAKE_CUDA_FLAGS=${CMAKE_CUDA_FLAGS}")
add_executable(app main.cpp a.cu)
