#define CHECK(x) static_cast<void>(sizeof(x))
