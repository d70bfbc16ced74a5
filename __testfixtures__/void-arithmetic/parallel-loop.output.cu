void serial(void* first, void* last) {
  for (void* p = first; p < last; p = static_cast<char*>(p) + 2) *(char*)p = 0;
}
void parallel(void* first, void* last) {
#pragma omp parallel for
  for (void* p = first; p < last; p += 2) *(char*)(static_cast<char*>(p) + 1) = 0;
}
#define NESTED _Pragma("omp simd collapse(2)")
void nested(void* first, void* last) {
  NESTED
  for (int i = 0; i < 2; i++)
    for (void* p = last; p > first; p = p - 2) *(char*)p = 0;
}
