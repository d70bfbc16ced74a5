#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wmissing-template-arg-list-after-template-kw"
#endif
template <class T> __device__ auto address() { return &T::template one; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif
