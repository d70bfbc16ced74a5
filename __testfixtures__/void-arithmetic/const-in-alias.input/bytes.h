typedef const void* Source;
static inline int kind_at(Source source, int n) { return kind(source + n); }
static inline int kind_of_copy(void* copy, int n) { return kind(copy + n); }
static inline char byte_at(Source source, int n) { return *(const char*)(source + n); }
