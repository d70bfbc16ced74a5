typedef unsigned char uint8_t;
namespace units { const float time = 2; }
enum class Kind { rand, exit };
struct Cell { int free; };
static int index(int x, int y) { return x + y; }
static int abs(Cell cell) { return cell.free; }
float plain(float x) { return x; }
