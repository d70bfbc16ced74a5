template<class F> __global__ void each(F f){f(threadIdx.x);}
#include <type_traits>
template<class F> using Res=std::invoke_result_t<F,int>;
template<class F> void in(F f){each<<<1,1>>>(f);}
template<class F> void go(F f){ Res<F> r{}; in(f);}
void h(int n){ go([m=n](int x){return x*m;}); }
template<class F> int bytes(F){ return sizeof(F); }
int count(int* p){ auto add=[=](int i){ atomicAdd(p,i); }; each<<<1,1>>>(add); return bytes(add); }
