#include "scope.h"
int BACKEND::count() { return 3; }
