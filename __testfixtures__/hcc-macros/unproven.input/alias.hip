struct Fixed { float values[4]; };
struct Growing { void grow(); };
#ifdef __HCC__
typedef Fixed Row;
#else
typedef Growing Row;
#endif
void extend(Row& row) { row.grow(); }
