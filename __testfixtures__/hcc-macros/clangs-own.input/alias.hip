#ifdef __HCC__
typedef float real;
#else
typedef double real;
#endif
void scale(double* values);
void run(real* values) { scale(values); }
