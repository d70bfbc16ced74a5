typedef double real;
inline double weight(real x) { return x; }
