#include <bitset>
#ifndef __CUDA_ARCH__
using namespace std;
#endif
#if defined(__clang__) && defined(__CUDA__)
__host__ inline int pop(unsigned v){
#if !defined(__CUDA_ARCH__)
return bitset<32>(v).count();
#else
__builtin_unreachable();
#endif
}

__device__ inline int pop(unsigned v){
return __popc(v);
}
#else
__host__ __device__ inline int pop(unsigned v){
#ifdef __CUDA_ARCH__
return __popc(v);
#else
return bitset<32>(v).count();
#endif
}
#endif
