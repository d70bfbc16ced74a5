#include "score.h"
int table[4];
int score(int x) { return table[x]; }
