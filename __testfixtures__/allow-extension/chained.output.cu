#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wparentheses"
#endif
bool fits(int size) { return 0 < size <= 25; }
#ifdef __clang__
#pragma clang diagnostic pop
#endif
