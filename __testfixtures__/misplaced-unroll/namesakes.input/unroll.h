#define UNROLL _Pragma("unroll")
