inline int geo::area(int side) { return side * side; }
