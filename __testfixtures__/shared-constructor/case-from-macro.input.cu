#define ON(n) case n:
struct Sum { float value = 0; };
__global__ void add(float* p, int n) {
  switch (n) {
    ON(0)
      ;
      __shared__ Sum sum;
      sum.value = *p;
    ON(1)
      *p = sum.value;
  }
}
