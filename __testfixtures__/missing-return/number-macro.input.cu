#define DIM 3
#define STOP return *this
struct Vector {
  float v[DIM];
  __device__ Vector& operator+=(float s) { for (int i = 0; i < DIM; i++) v[i] += s; }
  __device__ Vector& operator=(float s) { v[0] = s; STOP; }
};
