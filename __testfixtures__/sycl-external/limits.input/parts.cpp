#include "parts.h"
int counter;
int factorial(int n) { return n > 1 ? n * factorial(n - 1) : 1; }
static int next() { return counter++; }
int counted() { return next(); }
float Ball::volume() const { return 1; }
int ticket() { static int last; return ++last; }
int front() { return 0; }
