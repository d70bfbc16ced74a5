#ifdef __HCC__
struct Stream {};
#else
struct Stream { void sync(); };
#endif
struct File { void sync(); };
void flush(Stream& s) { s.sync(); }
