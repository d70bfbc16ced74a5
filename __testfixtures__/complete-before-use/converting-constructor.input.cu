struct Job;
template <int N> __device__ int get(Job* j) { return j->n + N; }
int pick(const Job&) { return 1; }
int pick(...) { return 2; }
int first() { return pick(3); }
struct Job { int n; Job(int x) : n(x) {} };
__global__ void k(Job* j) { j->n = get<1>(j); }
