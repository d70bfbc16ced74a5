// What translated kernels and the runtime share.
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef unsigned __int128 u128;

// Shared memory lies below 4 GiB, so one address serves every space and fits a 32-bit register.
#define SHARED_MEMORY 0x70000000ull
#define SHARED_BYTES (256u << 20)
#define DYNAMIC_SHARED_BYTES (256u << 10)
// For cooperative groups. No launch gets as much dynamic memory.
#define RESERVED_SHARED (SHARED_MEMORY + DYNAMIC_SHARED_BYTES - 1024)

/** It takes the address of each result, and then of each parameter. */
typedef void (*Function)(u64*);

/** A kernel has the sizes of its parameters, and a 0 after them. Its `target` is 80 for sm_80. */
typedef struct { const char* name; void* address; u64 size; const u32* parameters; u32 target; } Symbol;
typedef struct { u32 x, y, z; } Triple;
typedef struct { Triple ntid, nctaid, ctaid; u32 dynamic_shared; } Grid;
typedef struct { Triple tid; u32 index; u64 seen[32]; } Thread;
enum Space { GLOBAL, SHARED, LOCAL };

#ifdef __cplusplus
extern "C" {
#endif
extern Grid grid;
extern Thread* thread;

void run_grid(const Symbol* kernel, u64* arguments);
void give_way(void);
/** Waits for the lanes of the mask that still run, and returns those. `seen` then holds their values. */
u32 meet(u32 mask, u64 value);
/** The lanes that get to this place together. */
u32 converge(u32 site);
/** Returns the number of votes. A count of 0 is the whole block. */
u32 barrier(u32 id, u32 count, u32 vote);
enum Space space_of(u64 address);
u64 tick(void);
__attribute__((noreturn)) void end_thread(void);
__attribute__((noreturn)) void fault(const char* what);
__attribute__((noreturn)) void unsupported(const char* what);
void device_vprintf(u64*), device_malloc(u64*), device_free(u64*), device___assertfail(u64*);
void device___cuda_syscall_aligned_malloc(u64*);
#ifdef __cplusplus
}
#endif
