#define IS_ON(x) (x + 0)
#if IS_ON(1 && (__CUDACC__ + 0))
#define LANES 32
#endif
