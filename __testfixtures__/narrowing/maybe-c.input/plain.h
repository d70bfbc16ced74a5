#ifdef __cplusplus
using std::size_t;
#endif
static inline unsigned mix(int a) { unsigned w[2] = {a, 1}; return w[0] ^ w[1]; }
