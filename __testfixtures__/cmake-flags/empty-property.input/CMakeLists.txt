project(app LANGUAGES CXX CUDA)
set_source_files_properties(a.cu PROPERTIES COMPILE_FLAGS ${CMAKE_CUDA_FLAGS} -O2)
