#if __has_include(<linear/traits.hpp>)
#include <linear/traits.hpp>
#endif
typedef struct { float x; __device__ float get() const { return x; } } Index;
