#define T 32
#define w 4
