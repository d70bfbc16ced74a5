#include <cstdio>
#ifndef TRACE
#define TRACE puts
#endif
struct Job;
template <int S> void advance(Job* job) { job->state += S; }
int report(const char* text);
struct Job { int state; void show() { TRACE("job"); } };
void run(Job* job) { advance<1>(job); }
