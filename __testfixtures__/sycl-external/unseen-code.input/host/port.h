#define CHECK(x) if (!(x)) throw 1
