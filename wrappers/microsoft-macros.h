// For the reader alone: macros whose definitions are often in another folder than the header that uses them.
#define _CRT_BEGIN_C_HEADER extern "C" {
#define _CRT_END_C_HEADER }
#define _EXTERN_C_UNLESS_PURE extern "C" {
#define _END_EXTERN_C_UNLESS_PURE }
#define _ACRTIMP __declspec(dllimport)
#define _CRTIMP __declspec(dllimport)
#define _CRTIMP2 __declspec(dllimport)
#define _CRTIMP2_PURE __declspec(dllimport)
#define __CRTDECL __cdecl
#define __CLRCALL_OR_CDECL __cdecl
#define __CLRCALL_PURE_OR_CDECL __cdecl
#define _NOEXCEPT noexcept
#define _NODISCARD [[nodiscard]]
