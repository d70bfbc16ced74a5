typedef struct {
  float x;
#ifdef __cplusplus
  float length() const { return x; }
#endif
} node;
