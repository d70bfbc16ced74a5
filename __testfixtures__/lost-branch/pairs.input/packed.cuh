#define LIMIT 3
#ifdef __NVCC__
#pragma pack(push, 1)
#pragma push_macro("LIMIT")
#undef LIMIT
#define LIMIT 9
#endif
struct Header { char tag[LIMIT]; int size; };
#ifdef __NVCC__
#pragma pack(pop)
#endif
#ifdef __NVCC__
#pragma pop_macro("LIMIT")
#endif
