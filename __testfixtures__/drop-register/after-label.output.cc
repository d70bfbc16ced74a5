typedef int Count;
int pick(int n) {
  switch (n) {
    default: ::Count x = n; return x;
  }
}
