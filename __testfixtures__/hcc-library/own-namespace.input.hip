namespace app::hc {
inline int probe() { return 1; }
}
namespace app {
using namespace hc;
int check() { return probe(); }
}
#if __has_include("amp.h")
#include "amp.h"
#endif
