#include "context.h"
#include "index.h"
int size_of(Context context) { return context.size; }
Index next(Index index) { return index + 1; }
