struct Base { int id; }; struct Job;
int kind(void*);
int kind(Base*);
template <int S> void advance(Job* job) { job->state += S; }
template <int S> int describe(Job* job) { return S + kind(job); }
struct Job : Base { int state; };
void run(Job* job) { advance<1>(job); }
