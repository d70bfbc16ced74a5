struct Sum { float value = 0; };
template <class T, int N> struct Row { T items[N]; };
template <class T, int N> __global__ void add(float* p) {
  __shared__ Sum sums[N > 4 ? N : 4], total;
  __shared__ Row<T, (N > 4 ? N : 4)> row;
  __shared__ T first[N ? N : 1], last;
  sums[0].value = total.value = row.items[0].value = first[0].value = last.value = *p;
}
template __global__ void add<Sum, 8>(float*);
