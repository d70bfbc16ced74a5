__global__ void k(__restrict__ arg a, float* o) { o[0] = ((float*)(size_t)a)[0]; o[1] = ((float*)(size_t)a)[0]; }
