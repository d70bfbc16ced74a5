__global__ void pick(int n, char* out) {
  char* p = out;
  switch (n) {
    case 0:
      int word = n + 7;
      p = (char*)&word;
    default:
      *out = *p;
  }
}
