#include <memory>
typedef struct { int id; int get() const { return id; } } pointer;
struct Deleter : pointer { void operator()(int* value) const { delete value; } };
int one() { return *std::unique_ptr<int, Deleter>(new int(1)); }
