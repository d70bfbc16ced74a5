#include <hc.hpp>
inline void fill(int n) { hc::array_view<int, 1> view(n); }
