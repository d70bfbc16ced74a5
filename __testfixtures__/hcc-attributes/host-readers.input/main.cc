#include "twice.h"
int main() { return twice(same(0)); }
