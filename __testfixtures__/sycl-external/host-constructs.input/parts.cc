#include "parts.h"
float energy(float m) { asm volatile("" : "+x"(m)); return m * 2; }
unsigned long mix(unsigned long a) { return (unsigned __int128)a * a >> 64; }
float sum(int n) { float t[n]; t[0] = 1; return t[0]; }
float padded(int n) { int size = n + 1; float t[size]; t[0] = 1; return t[0]; }
