cmake_minimum_required(VERSION 3.18)
project(app LANGUAGES CXX CUDA)
string(REGEX REPLACE "-[OW][^ ]*" "" CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS}")
