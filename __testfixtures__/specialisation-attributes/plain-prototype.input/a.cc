#include "depth.h"
int main() { return first(); }
