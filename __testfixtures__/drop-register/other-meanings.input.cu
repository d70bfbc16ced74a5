struct Port { int control, status; };
#define READ(port, register) (port)->register
__global__ void poll(Port* port, int* out) { *out = READ(port, status); }
#ifdef __OBJC__
inline void join(Hub* hub) { [hub register:1]; }
#endif
#define ACTION register
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
void do_register();
void start() { JOIN(do_, ACTION)(); }
