#ifndef _YMATH
#define _YMATH
#include <yvals.h>
#if _STL_COMPILER_PREPROCESSOR
_EXTERN_C_UNLESS_PURE
void __CLRCALL_PURE_OR_CDECL _Feraise(int);

union _Dconst {
  unsigned short _Word[8];
  float _Float;
  double _Double;
  long double _Long_double;
};

_CRTIMP2_PURE float __CLRCALL_PURE_OR_CDECL _FCosh(float, float);
_CRTIMP2_PURE float __CLRCALL_PURE_OR_CDECL _FSinh(float, float);
_CRTIMP2_PURE short __CLRCALL_PURE_OR_CDECL _FExp(float*, float, short);
_CRTIMP2_PURE short __CLRCALL_PURE_OR_CDECL _FDtest(float*);
extern _CRTIMP2_PURE _Dconst _FDenorm, _FInf, _FNan, _FSnan;
_CRTIMP2_PURE double __CLRCALL_PURE_OR_CDECL _Cosh(double, double);
_CRTIMP2_PURE double __CLRCALL_PURE_OR_CDECL _Sinh(double, double);
_CRTIMP2_PURE short __CLRCALL_PURE_OR_CDECL _Exp(double*, double, short);
_CRTIMP2_PURE short __CLRCALL_PURE_OR_CDECL _Dtest(double*);
extern _CRTIMP2_PURE _Dconst _Denorm, _Hugeval, _Inf, _Nan, _Snan;
_CRTIMP2_PURE long double __CLRCALL_PURE_OR_CDECL _LCosh(long double, long double);
_CRTIMP2_PURE long double __CLRCALL_PURE_OR_CDECL _LSinh(long double, long double);
_CRTIMP2_PURE short __CLRCALL_PURE_OR_CDECL _LExp(long double*, long double, short);
_CRTIMP2_PURE short __CLRCALL_PURE_OR_CDECL _LDtest(long double*);
extern _CRTIMP2_PURE _Dconst _LDenorm, _LInf, _LNan, _LSnan;
_END_EXTERN_C_UNLESS_PURE
#endif
#endif
