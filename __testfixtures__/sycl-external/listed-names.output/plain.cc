#ifdef SYCL_LANGUAGE_VERSION
#include <sycl/sycl.hpp>
#elif !defined(SYCL_EXTERNAL)
#define SYCL_EXTERNAL
#endif
typedef unsigned char uint8_t;
namespace units { const float time = 2; }
enum class Kind { rand, exit };
struct Cell { int free; };
static int index(int x, int y) { return x + y; }
static int abs(Cell cell) { return cell.free; }
SYCL_EXTERNAL float plain(float x) { return x; }
