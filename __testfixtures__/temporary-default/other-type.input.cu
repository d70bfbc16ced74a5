struct Stats { int calls; };
Stats fresh();
template <class T> void solve(T* data, Stats& stats = fresh());
