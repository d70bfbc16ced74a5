#ifndef __HCC__
inline void note() {}
#endif
#define NOTE() note()
void start() { NOTE(); }
