#define QUOTE(...) #__VA_ARGS__
#define TEXT(...) QUOTE(__VA_ARGS__)
#define TICK(now) asm("mov.u32 %0, %%clock;" : "=r"(now))
const char* source = TEXT(TICK(now));
