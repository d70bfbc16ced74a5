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
__global__ void share(int n, int* out) {
  int* from = out;
  switch (n) {
    case 0:
      int row[2] = {n, n};
      from = row;
      goto copy;
    default:
    copy:
      *out = from[1];
  }
}
