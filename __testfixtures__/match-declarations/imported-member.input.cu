// The host would call Plain::size.
struct Plain { int size(int) { return 1; } };
struct Padded : Plain { using Plain::size; int size(int); };
__host__ __device__ int Padded::size(int) { return 2; }

// These take other arguments.
struct Named { int find(const char*) { return 1; } };
struct Indexed : Named { using Named::find; int find(int); };
__host__ __device__ int Indexed::find(int) { return 2; }
