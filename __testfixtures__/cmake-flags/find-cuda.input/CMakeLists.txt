project(app)
find_package(CUDA REQUIRED)
cuda_add_executable(app a.cu)
