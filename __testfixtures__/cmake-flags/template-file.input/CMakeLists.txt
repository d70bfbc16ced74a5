project(app LANGUAGES CUDA)
