struct Pad { int pad; }; struct Base { int id; }; struct Job;
extern Job job;
template <int N> __device__ int get(Job* j) { return j->n + N; }
Base* view = (Base*)&job;
struct Job : Pad, Base { int n; };
__global__ void k(Job* j) { j->id = get<1>(j); }
