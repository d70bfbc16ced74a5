namespace geo { inline int area(int side); }
#include "geo.inl"
int nine() { return geo::area(3); }
