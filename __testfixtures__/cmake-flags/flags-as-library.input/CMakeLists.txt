project(app LANGUAGES CXX CUDA)
target_link_libraries(app m ${CMAKE_CUDA_FLAGS})
