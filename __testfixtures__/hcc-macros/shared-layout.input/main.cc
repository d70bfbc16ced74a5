#include "context.h"
#include "index.h"
int main() { return next(size_of(Context{})); }
