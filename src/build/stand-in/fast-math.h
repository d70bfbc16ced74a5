/* The one function of nvcc's --use_fast_math for which libdevice has no fast form. */
extern "C" __device__ inline float clangify_fast_tanhf(float x) {
  asm("tanh.approx.f32 %0, %0;" : "+f"(x));
  return x;
}
