#include <cstdio>
#include "ctx.h"
int main() { Ctx c; init(c); printf("%d\n", c.n); }
