#include "../common/square.h"
int area(int side) { return square(side); }
