cmake_minimum_required(VERSION 3.22)
project(p LANGUAGES CUDA)
include(board.cmake)
add_library(a a.cu)
