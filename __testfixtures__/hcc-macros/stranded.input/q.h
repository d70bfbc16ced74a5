#ifdef __HCC__
#include <hc.hpp>
inline void drain() { hc::accelerator().get_default_view().wait(); }
#endif
