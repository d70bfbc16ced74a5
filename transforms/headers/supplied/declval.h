// A configuration for C++98 may read this file without needing it.
#if __cplusplus >= 201103L
// Only an overload in std is found by the code that names std::declval.
extern "C++" {
namespace std {
template <class T> __device__ T&& declval() noexcept;
}
}
#endif
