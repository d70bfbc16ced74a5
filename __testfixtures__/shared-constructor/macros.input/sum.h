struct Sum { float value = 0; };
typedef double total_type;
#define WIDTH sizeof(total_type)
#define VECTOR_READY __align__(64)
#define DYNAMIC extern
