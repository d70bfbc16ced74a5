project(app LANGUAGES CXX CUDA)
add_library(app SHARED a.cu)
set_target_properties(app PROPERTIES LINK_FLAGS "${CMAKE_CUDA_FLAGS}")
