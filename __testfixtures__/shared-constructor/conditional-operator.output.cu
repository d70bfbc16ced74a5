struct Sum { float value = 0; };
template <class T, int N> struct Row { T items[N]; };
template <class T, int N> __global__ void add(float* p) {
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
  typedef Sum sums_type[N > 4 ? N : 4];
  __attribute__((aligned(__alignof__(sums_type)))) __shared__ unsigned char sums_bytes[sizeof(sums_type)];
  sums_type& sums = reinterpret_cast<sums_type&>(sums_bytes);
  typedef Sum total_type;
  __attribute__((aligned(__alignof__(total_type)))) __shared__ unsigned char total_bytes[sizeof(total_type)];
  total_type& total = reinterpret_cast<total_type&>(total_bytes);
#else
  __shared__ Sum sums[N > 4 ? N : 4], total;
#endif
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
  typedef Row<T, (N > 4 ? N : 4)> row_type;
  __attribute__((aligned(__alignof__(row_type)))) __shared__ unsigned char row_bytes[sizeof(row_type)];
  row_type& row = reinterpret_cast<row_type&>(row_bytes);
#else
  __shared__ Row<T, (N > 4 ? N : 4)> row;
#endif
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
  typedef T first_type[N ? N : 1];
  __attribute__((aligned(__alignof__(first_type)))) __shared__ unsigned char first_bytes[sizeof(first_type)];
  first_type& first = reinterpret_cast<first_type&>(first_bytes);
  typedef T last_type;
  __attribute__((aligned(__alignof__(last_type)))) __shared__ unsigned char last_bytes[sizeof(last_type)];
  last_type& last = reinterpret_cast<last_type&>(last_bytes);
#else
  __shared__ T first[N ? N : 1], last;
#endif
  sums[0].value = total.value = row.items[0].value = first[0].value = last.value = *p;
}
template __global__ void add<Sum, 8>(float*);
