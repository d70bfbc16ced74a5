struct Cell { int value; __device__ Cell(int value) : value(value) {} };
struct View { const Cell* cell; __device__ View() : cell(&Cell(1)) {} };
__device__ int read(int, const void* cell) { return static_cast<const Cell*>(cell)->value; }
__device__ int assigned() { const Cell* cell = &Cell(2); return read(0, cell); }
__device__ int declared() { const Cell* cell(&Cell(3)); return read(0, cell); }
__device__ int cast() { auto cell = static_cast<const Cell*>(&Cell(4)); return read(0, cell); }
__device__ int listed() { const void* cells[] = {nullptr, (void*)&Cell(5)}; return read(0, cells[1]); }
__device__ int mixed() {
  const Cell* cell = &Cell(6);
  return read(0, cell) + read(0, &Cell(7));
}
