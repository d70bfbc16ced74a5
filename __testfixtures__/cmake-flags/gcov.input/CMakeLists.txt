project(app LANGUAGES CUDA)
add_executable(app a.cu)
target_link_libraries(app PRIVATE gcov)
target_compile_options(app PRIVATE -Xcompiler=--coverage)
