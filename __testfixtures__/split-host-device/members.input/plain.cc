#include "cell.h"
bool plain(int seed) { return geo::Cell(seed) < geo::Cell(geo::Row<int, 1>{{seed}}.first()); }
