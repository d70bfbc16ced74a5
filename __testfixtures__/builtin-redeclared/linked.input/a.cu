unsigned long long __rdtsc() { return __builtin_ia32_rdtsc(); }
