#ifdef __HCC__
#define INLINE static inline
#else
#define INLINE inline
#endif
struct Box { INLINE int get() const { return 1; } };
