struct Event { double t; double time() const { return t; } };
template <class Engine> struct Seeded : Engine { __device__ long seed() { return 1; } long now() { return time(0) > 0; } };
struct Lcg {};
#ifdef ALT
int main() { return Seeded<Lcg>().now() - 1; }
#endif
