cmake_minimum_required(VERSION 3.18)
project(app LANGUAGES CUDA)
string(REPLACE " " ";" CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS}")
add_library(a a.cu)
