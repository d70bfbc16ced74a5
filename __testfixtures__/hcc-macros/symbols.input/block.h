#ifdef __HCC__
namespace gpu {
#endif
int stop();
#ifdef __HCC__
}
#endif
