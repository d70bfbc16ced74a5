#include "cell.h"
int size() { return sizeof(Cell); }
