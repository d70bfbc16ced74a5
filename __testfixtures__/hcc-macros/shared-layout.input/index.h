#pragma once
#ifdef __HCC__
typedef long Index;
#else
typedef int Index;
#endif
Index next(Index index);
