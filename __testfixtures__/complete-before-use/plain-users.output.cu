struct Job;
struct Job { int n; Job(int x) : n(x) {} };
template <int N> __device__ int get(Job* j) { return j->n + N; }
Job* current = nullptr;
void submit(const Job& job);
void again(const Job& job) { submit(job); }
__global__ void k(Job* j) { j->n = get<1>(j); }
