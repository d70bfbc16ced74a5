#include <ctime>
#include "work.h"
int roll(int n) { return time(nullptr) % n; }
int stamp(int n) { return time(nullptr) + n; }
int seed(int n) { return difftime(n, 0); }
SYCL_EXTERNAL int twice(int n) { return 2 * n; }
SYCL_EXTERNAL int thrice(int n) { return 3 * n; }
SYCL_EXTERNAL int square(int n) { return n * n; }
