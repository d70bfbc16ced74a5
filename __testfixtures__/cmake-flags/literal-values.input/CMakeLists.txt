project(app LANGUAGES CXX CUDA)
set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -Xcompiler -DSEED=97000")
string(APPEND CMAKE_CUDA_FLAGS " -Xcompiler '-Wall -Wextra' --compiler-options='-fPIC' -DSIGN='a'")
