#include "hip/hip_hcc.h"
int main() { return device(); }
