#include <vector>
namespace timing { struct Stats { int calls; }; }
template <class T> void solve(T* data, timing::Stats &stats = const_cast<timing::Stats&>(static_cast<const timing::Stats&>(timing::Stats{1})), std::vector<int>& rows = const_cast<std::vector<int>&>(static_cast<const std::vector<int>&>(std::vector<int>(3))));
template <class T> void solve(T* data, timing::Stats& stats, std::vector<int>& rows) { *data = rows[stats.calls++]; }
void run(float* data, timing::Stats& stats, std::vector<int>& rows) { solve(data, stats, rows); }
