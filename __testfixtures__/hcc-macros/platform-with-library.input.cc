#ifdef __HIP_PLATFORM_HCC__
#include <hc.hpp>
int count() { return hc::accelerator::get_all().size(); }
#else
int count() { return 1; }
#endif
