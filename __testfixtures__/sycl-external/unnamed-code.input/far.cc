#include "parts.h"
Far::Far(float) {}
