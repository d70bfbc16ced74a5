float default_mass = 1;
struct Particle { float x; float mass = default_mass; };
struct Cell { Particle first; int count; };
inline float in_array() { Particle all[2]; return all[0].mass; }
inline float in_braces(float x) { Cell cell{{x}, 1}; return cell.first.mass; }
template <class T> float by_argument() { T all[2]; return all[0].mass; }
struct Photon { float mass = 0; };
template <class T> __host__ __device__ T total(T x) { return in_array() + in_braces(x) + by_argument<Photon>(); }
float on_host() { return by_argument<Particle>(); }
__global__ void kernel(float* p) { *p = total(*p); }
