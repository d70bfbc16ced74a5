#include <vector>
namespace timing { struct Stats { int calls; }; }
template <class T> void solve(T* data, timing::Stats &stats = timing::Stats{1}, std::vector<int>& rows = std::vector<int>(3));
template <class T> void solve(T* data, timing::Stats& stats, std::vector<int>& rows) { *data = rows[stats.calls++]; }
void run(float* data, timing::Stats& stats, std::vector<int>& rows) { solve(data, stats, rows); }
