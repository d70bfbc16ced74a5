#pragma once
struct Context {
#ifdef __HCC__
  int lanes;
#endif
  int size;
};
int size_of(Context context);
