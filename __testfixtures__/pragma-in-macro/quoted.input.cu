#define QUOTE(...) #__VA_ARGS__
#define SOURCE(...) QUOTE(__VA_ARGS__)
#define UNROLL #pragma unroll
const char* shader = SOURCE(void clear(float p[4]) {
  int i;
  UNROLL
  for (i = 0; i < 4; i++) p[i] = 0;
});
