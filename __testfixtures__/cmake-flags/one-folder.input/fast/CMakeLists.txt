add_compile_options(--prec-sqrt=false -arch=sm_80)
add_library(fast b.cu)
