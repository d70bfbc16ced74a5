string(APPEND CMAKE_CUDA_FLAGS " -Xptxas=-v")
