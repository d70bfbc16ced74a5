#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
{1, 2},
{3, x * 3},
#ifdef __clang__
#pragma clang diagnostic pop
#endif
