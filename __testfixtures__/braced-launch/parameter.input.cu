__global__ void blur() {}
#define BLUR(dim3) blur<<<{1, 1, dim3}, 32>>>()
void run() { BLUR(4); }
