project(app LANGUAGES CXX CUDA)
add_executable(app app.cu main.cpp)
