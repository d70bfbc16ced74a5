#pragma once
#include <corecrt.h>
#define FP_SUBNORMAL (-2)
#define FP_NORMAL (-1)
#define FP_ZERO 0
#define FP_INFINITE 1
#define FP_NAN 2
#define HUGE_VAL __builtin_inf()
#define HUGE_VALF __builtin_inff()

_CRT_BEGIN_C_HEADER
_Check_return_ _ACRTIMP short __cdecl _dclass(_In_ double value);
_Check_return_ _ACRTIMP short __cdecl _ldtest(_In_ long double* value);
_Check_return_ _ACRTIMP int __cdecl _fdsign(_In_ float value);
_Check_return_ _ACRTIMP double __cdecl _hypot(_In_ double a, _In_ double b);
_Check_return_ _ACRTIMP double __cdecl _dpoly(_In_ double x, const double* terms, int count);

#define IN_THREE_WIDTHS(name, parameters) \
  float name##f parameters(float); double name parameters(double); long double name##l parameters(long double);
#define ONE(T) (T)
#define TWO(T) (T, T)
IN_THREE_WIDTHS(cos, ONE)
IN_THREE_WIDTHS(sin, ONE)
IN_THREE_WIDTHS(log, ONE)
IN_THREE_WIDTHS(atan2, TWO)
IN_THREE_WIDTHS(hypot, TWO)
double sqrt(double);
float sqrtf(float);
_Check_return_ __inline long double __cdecl sqrtl(_In_ long double x) { return sqrt((double)x); }

// CUDA's headers call these on the host.
double erfc(double), exp(double), exp2(double), fabs(double), floor(double), log1p(double), log2(double), round(double);
double copysign(double, double), pow(double, double);
double _j0(double), _j1(double), _jn(int, double), _y0(double), _y1(double), _yn(int, double);
_CRT_END_C_HEADER

bool signbit(float), signbit(double), signbit(long double);
int ilogb(float), ilogb(double);
template <class T> bool isinf(T);
template <class T> bool isnan(T);
template <class T> bool isfinite(T);
