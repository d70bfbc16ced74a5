__global__ void wrap(float* narrow, double* wide) {
  narrow[0] = ::fmodf(narrow[1], narrow[2]);
  wide[0] = ::fmod(static_cast<double>(wide[1]), static_cast<double>(narrow[3]));
}
