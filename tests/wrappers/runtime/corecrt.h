#pragma once
#include <stddef.h>
#define _ACRTIMP __declspec(dllimport)
#define _Check_return_
#define _In_
#define _CRT_BEGIN_C_HEADER __pragma(pack(push, 8)) extern "C" {
#define _CRT_END_C_HEADER } __pragma(pack(pop))
typedef long clock_t;
extern "C" void* memcpy(void*, const void*, size_t);
