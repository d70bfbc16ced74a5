add_compile_options(-lineinfo)
