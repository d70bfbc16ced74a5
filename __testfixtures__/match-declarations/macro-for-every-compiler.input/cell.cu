#include "cell.h"
DEVICE int Cell::get() const { return value; }
__global__ void read(int* p) { *p = Cell{2}.get(); }
