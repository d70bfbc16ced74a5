/* clang leaves these attributes out of the PTX. As annotations they reach its IR, where kernel-directives.ts reads them. */
#pragma clang system_header
#undef __cluster_dims__
#undef __maxnreg__
#ifdef __CUDA_ARCH__
/* The PTX has this function only if an annotation names it. */
static inline __device__ void clangify_directive() {}
#define __cluster_dims__(...) __attribute__((annotate("reqnctapercluster", clangify_directive __VA_OPT__(,) __VA_ARGS__)))
#define __maxnreg__(count) __attribute__((annotate("maxnreg", clangify_directive, count)))
#else
#define __cluster_dims__(...)
#define __maxnreg__(count)
#endif
