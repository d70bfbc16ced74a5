struct Narrow { float values[4]; };
struct Wide { void grow(); };
#ifdef __HCC__
#define ROW Narrow
#else
#define ROW Wide
#endif
void widen(ROW& row) { row.grow(); }
