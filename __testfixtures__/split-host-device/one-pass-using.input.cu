#include <bitset>
#ifndef __CUDA_ARCH__
using namespace std;
#endif
__host__ __device__ inline int pop(unsigned v){
#ifdef __CUDA_ARCH__
return __popc(v);
#else
return bitset<32>(v).count();
#endif
}
