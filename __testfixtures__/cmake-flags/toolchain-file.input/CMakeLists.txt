cmake_minimum_required(VERSION 3.22)
project(p LANGUAGES CUDA)
add_library(a a.cu)
