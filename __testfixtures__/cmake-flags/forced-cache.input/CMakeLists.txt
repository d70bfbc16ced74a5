cmake_minimum_required(VERSION 3.22)
project(p LANGUAGES CUDA)
set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -DTILE=4" CACHE STRING "" FORCE)
add_library(a a.cu)
