#pragma once
#include <yvals_core.h>
#ifdef _DLL
#define _CRTIMP2_PURE __declspec(dllimport)
#else
#define _CRTIMP2_PURE
#endif
#define __CLRCALL_PURE_OR_CDECL __cdecl
#define _EXTERN_C_UNLESS_PURE extern "C" {
#define _END_EXTERN_C_UNLESS_PURE }
#define _STD_BEGIN namespace std {
#define _STD_END }
#define _STD ::std::
#define _CSTD ::
