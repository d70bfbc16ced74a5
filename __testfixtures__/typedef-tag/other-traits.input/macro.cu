#define DETECT(Name) \
  template <class T, class = void> struct Has##Name { static const bool value = false; }; \
  template <class T> struct Has##Name<T, decltype(void(sizeof(typename T::Name)))> { static const bool value = true; };
DETECT(Scalar)
typedef struct { float x; __device__ float get() const { return x; } } Scalar;
static_assert(!HasScalar<Scalar>::value, "");
