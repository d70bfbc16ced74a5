template <class T> struct Traits { struct Vector { T x; }; };
#define VECTOR(T) Traits<T>::Vector
template <class T> __device__ void clear(const VECTOR(T)& v) {}
#ifdef WITH_PIXELS
struct Pixel : VECTOR(float) {};
#endif
