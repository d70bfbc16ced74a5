cmake_minimum_required(VERSION 3.18)
project(twice LANGUAGES CXX CUDA)
enable_language(CUDA)
add_executable(twice main.cu)
