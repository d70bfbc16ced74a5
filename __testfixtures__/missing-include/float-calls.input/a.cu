#include "doubles.h"
#include "long-double.h"
#include "mixed.h"
#include "object.h"
