#include <time.h>
#pragma pack(push, 1)
#include "record.h"
#pragma pack(pop)
static_assert(alignof(tm) == alignof(long), "the C library's layout");
