struct Counted { int count = 0; };
__shared__ Counted everywhere;

__global__ void copied(int* p) {
  __shared__ Counted counted;
  [=] { *p = counted.count; }();
}

__global__ void jumped(int* p) {
  switch (*p) {
    case 0:
      __shared__ Counted counted;
      counted.count = 1;
    case 1:
      *p = counted.count;
  }
}
