struct Area { operator float() const; };
inline double side(Area area) { return sqrt(area); }
