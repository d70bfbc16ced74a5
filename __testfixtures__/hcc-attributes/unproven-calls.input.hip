#include <hip/hip_runtime.h>
#include <unistd.h>
int next(int x) { return x + 1; }
int nap(int x) [[hc, cpu]] { return usleep(x); }
int twice(int x) [[hc, cpu]] { return 2 * next(x); }
#include <ext/numeric>
#include <vector>
struct Grid { std::vector<float> cells; int width; };
extern const int LIMIT;
int cube(int x) [[hc, cpu]] { return __gnu_cxx::power(x, 3); }
int device(int* p) [[hc, cpu]] { return hipGetDevice(p); }
void order(int& a, int& b) [[hc, cpu]] { std::swap(a, b); }
void assign(Grid* to, const Grid* from) [[hc, cpu]] { *to = *from; }
int capped(int x) [[hc, cpu]] { return x < LIMIT ? x : LIMIT; }
float first(const Grid& grid) [[hc, cpu]] { return grid.cells[0]; }
#include <ext/vstring.h>
bool same(const __gnu_cxx::__vstring& a, const __gnu_cxx::__vstring& b) [[hc, cpu]] { return a == b; }
inline void flip(int& a, int& b) [[hc]] { std::swap(a, b); }
inline void sort(int& a, int& b) [[hc]] { if (b < a) flip(a, b); }
