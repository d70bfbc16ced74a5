struct Circle {
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wstatic-float-init"
#endif
static const float pi = 3.14f;
#ifdef __clang__
#pragma clang diagnostic pop
#endif
};
