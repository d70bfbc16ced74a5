project(app LANGUAGES CXX CUDA)
set(OPTIONS --use_fast_math)
list(REMOVE_ITEM OPTIONS --use_fast_math)
add_compile_options(${OPTIONS})

string(REPLACE ";" "," JOINED "-Wall;-fwrapv")
string(APPEND CMAKE_CUDA_FLAGS " -Xcompiler=${JOINED}")
string(REPLACE "," " " SPLIT "-Wall,-fwrapv")
string(APPEND CMAKE_CUDA_FLAGS " -Xcompiler \"${SPLIT}\"")

set(PROFILE "-O2 -pg")
string(APPEND CMAKE_CXX_FLAGS " ${PROFILE}")
string(APPEND CMAKE_CUDA_FLAGS " ${PROFILE}")
