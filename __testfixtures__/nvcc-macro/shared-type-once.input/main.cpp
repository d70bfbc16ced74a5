#include "real.h"
int main() { return scale(1); }
