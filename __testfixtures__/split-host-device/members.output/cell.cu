#include "cell.h"

#if defined(__clang__) && defined(__CUDA__) && defined(GEO_GPU_COMPILER)
GEO_HOST int geo::Cell::add(int step) {
  static int calls = 0;
  ++calls;
  return (value_ += step) + calls;
}

GEO_DEVICE int geo::Cell::add(int step) {
  static int calls = 0;
  ++calls;
  return atomicAdd(&value_, step) + calls;
}
#else
GEO_BOTH int geo::Cell::add(int step) {
  static int calls = 0;
  ++calls;
#if GEO_ARCH
  return atomicAdd(&value_, step) + calls;
#else
  return (value_ += step) + calls;
#endif
}
#endif

__global__ void kernel(geo::Row<int, 2>* row, float* out) {
  geo::Cell cell(row->first());
  *out = cell.add() + float(cell) + (cell < geo::Cell(row->cells[1]));
}

float on_host(geo::Row<int, 2> row) {
  geo::Cell cell(row.first());
  return cell.add(3) + float(cell) + (cell < geo::Cell(row.cells[1]));
}
