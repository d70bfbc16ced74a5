#include "address.h"
__device__ unsigned low(Address at) { return (unsigned)at; }
