typedef struct {
  float x;
#ifdef __cplusplus
  float length() const { return x; }
#endif
} node;
typedef struct {
  float spot;
#ifdef __cplusplus
  float value() const { return spot; }
#endif
} option;
typedef struct {
  float red;
#ifdef __cplusplus
  float luma() const { return red; }
#endif
} Color;
