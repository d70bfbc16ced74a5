#if !__HCC_ACCELERATOR__
inline void trace() {}
#endif
#ifdef TRACING
void stop() { trace(); }
#endif
