// Only an overload in std is found by the code that names std::declval.
extern "C++" {
namespace std {
template <class T> __device__ T&& declval() noexcept;
}
}
