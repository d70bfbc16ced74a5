#include <cstdint>
using namespace std;
typedef unsigned char byte;
unsigned mix(unsigned v) { return byte(v) * 31u; }
