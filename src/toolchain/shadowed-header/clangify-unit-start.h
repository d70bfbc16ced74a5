// clang reads a forced include after its own headers.
#define CLANGIFY_UNIT_HAS_STARTED
