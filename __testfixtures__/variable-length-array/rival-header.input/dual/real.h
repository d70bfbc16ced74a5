struct real {
  double value, weight;
  real(double x = 0) : value(x), weight(1) {}
};
inline double weight(real x) { return x.weight; }
