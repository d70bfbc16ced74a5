#include "score.h"
int score(int x) { return x + 1; }
