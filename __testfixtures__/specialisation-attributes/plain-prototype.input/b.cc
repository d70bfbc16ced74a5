template <int N> int width();
int eight() { return width<1>(); }
