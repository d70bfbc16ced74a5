unsigned long long __rdtsc();
unsigned long long now() { return __rdtsc(); }
