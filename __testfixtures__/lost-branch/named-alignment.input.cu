#ifdef __NVCC__
#define MAKER "nvcc"
#define ALIGNED __align__(16)
#else
#define MAKER "other"
#define ALIGNED __attribute__((aligned(8)))
#endif
struct ALIGNED Cell { char state; };

#ifdef __NVCC__
#define TOOL "nvcc"
#define PADDED __align__(32)
#else
#define TOOL "other"
#define PADDED __attribute__((aligned(32)))
#endif
struct PADDED Row { char state; };
