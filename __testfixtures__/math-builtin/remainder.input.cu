__global__ void wrap(float* narrow, double* wide) {
  narrow[0] = __builtin_fmodf(narrow[1], narrow[2]);
  wide[0] = __builtin_fmod(wide[1], narrow[3]);
}
