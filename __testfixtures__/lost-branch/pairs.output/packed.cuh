#define LIMIT 3
#if defined(__NVCC__) || (defined(__clang__) && defined(__CUDA__))
#pragma pack(push, 1)
#pragma push_macro("LIMIT")
#undef LIMIT
#define LIMIT 9
#endif
struct Header { char tag[LIMIT]; int size; };
#if defined(__NVCC__) || (defined(__clang__) && defined(__CUDA__))
#pragma pack(pop)
#endif
#if defined(__NVCC__) || (defined(__clang__) && defined(__CUDA__))
#pragma pop_macro("LIMIT")
#endif
