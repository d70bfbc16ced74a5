#include "width.h"
int main() { return width<1>(); }
