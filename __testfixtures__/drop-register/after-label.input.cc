typedef int Count;
int pick(int n) {
  switch (n) {
    default:register::Count x = n; return x;
  }
}
