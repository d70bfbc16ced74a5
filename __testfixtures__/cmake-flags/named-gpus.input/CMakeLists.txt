project(app LANGUAGES CUDA)
foreach(GPU 70 80)
  string(APPEND CMAKE_CUDA_FLAGS " -gencode arch=compute_${GPU},code=sm_${GPU}")
endforeach()
