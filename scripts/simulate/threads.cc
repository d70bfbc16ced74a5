// Runs a grid one block after the other. A block's threads are coroutines, which take turns where they wait.
#include "threads.h"
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <sys/mman.h>
#include <unistd.h>

Grid grid;
Thread* thread;

// swapcontext would make a system call at each turn.
extern "C" void switch_stacks(void** save, void* load);
asm(R"(.text
switch_stacks:
  push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
  mov %rsp, (%rdi); mov %rsi, %rsp
  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
  ret)");

namespace {
constexpr u32 MOST_THREADS = 1024, SAVED_REGISTERS = 6;
constexpr u64 LARGEST_ALLOCATION = 1 << 30;
// The odd part spreads the stacks over the cache.
constexpr u64 STACK_BYTES = (1 << 20) + 4096 + 192;
enum State { READY, MEETING, CONVERGING, AT_BARRIER, ENDED };

/** `key` is the mask, site or barrier that it waits at. */
struct Coroutine : Thread { State state; u32 key; u64 value; void* stack; };
struct Barrier { u32 arrived, wanted, votes; };

char* mapped(u64 address, u64 size) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address ? MAP_FIXED_NOREPLACE : 0);
  void* memory = mmap(reinterpret_cast<void*>(address), size, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (memory == MAP_FAILED) unsupported("this layout of memory");
  return static_cast<char*>(memory);
}

Coroutine all[MOST_THREADS];
Barrier barriers[16];
u32 threads, running;
char* stacks;
void* scheduler;
const Symbol* current_kernel;
u64* current_arguments;

Coroutine& self() { return *static_cast<Coroutine*>(thread); }

u64 wait(State state, u32 key, u64 value) {
  self().state = state, self().key = key, self().value = value;
  switch_stacks(&self().stack, scheduler);
  return self().value;
}

void start_thread() {
  reinterpret_cast<Function>(current_kernel->address)(current_arguments);
  end_thread();
}

u32 lanes_in(const Coroutine* warp, State state, u32 key) {
  u32 lanes = 0;
  for (u32 lane = 0; lane < 32; lane++) lanes |= u32(warp[lane].state == state && warp[lane].key == key) << lane;
  return lanes;
}

/** Wakes the lanes that have all met. Without `may_part`, lanes that converge go on waiting for others. */
bool wake_lanes(Coroutine* warp, bool may_part) {
  bool woke = false;
  for (u32 lane = 0, checked = 0; lane < 32; lane++) {
    const State state = warp[lane].state;
    if (checked >> lane & 1 || !(state == MEETING || (state == CONVERGING && may_part))) continue;
    const u32 key = warp[lane].key, lanes = lanes_in(warp, state, key);
    checked |= lanes;
    if (state == MEETING && key & ~lanes & ~lanes_in(warp, ENDED, 0)) continue;
    u64 values[32];
    for (u32 each = 0; each < 32; each++) values[each] = lanes >> each & 1 ? warp[each].value : 0;
    for (u32 each = 0; each < 32; each++)
      if (lanes >> each & 1) std::memcpy(warp[each].seen, values, sizeof values), warp[each].state = READY, warp[each].value = lanes;
    woke = true;
  }
  return woke;
}

bool wake_barriers() {
  bool woke = false;
  for (u32 id = 0; id < std::size(barriers); id++) {
    Barrier& barrier = barriers[id];
    if (barrier.arrived == 0 || barrier.arrived < std::min(barrier.wanted ? barrier.wanted : running, running)) continue;
    for (Coroutine* each = all; each < all + threads; each++)
      if (each->state == AT_BARRIER && each->key == id) each->state = READY, each->value = barrier.votes;
    barrier = {}, woke = true;
  }
  return woke;
}

void run_block() {
  for (u32 index = 0; index < (threads + 31) / 32 * 32; index++) {
    void** top = reinterpret_cast<void**>(stacks + (index + 1) * STACK_BYTES);
    top[-2] = reinterpret_cast<void*>(start_thread);
    all[index].state = index < threads ? READY : ENDED, all[index].key = 0, all[index].stack = top - 2 - SAVED_REGISTERS;
  }
  for (running = threads; running > 0;) {
    bool has_moved = false;
    for (Coroutine* warp = all; warp < all + threads; warp += 32) {
      for (Coroutine* lane = warp; lane < warp + 32; lane++)
        if (lane->state == READY) thread = lane, has_moved = true, switch_stacks(&scheduler, lane->stack);
      has_moved |= wake_lanes(warp, false) || wake_lanes(warp, true);
    }
    if (!wake_barriers() && !has_moved) fault("deadlock");
  }
}

[[noreturn]] void stop(const char* kind, const char* what, int code) {
  std::fflush(nullptr);
  std::fprintf(stderr, "simulate: %s: %s%s%s\n", kind, what, current_kernel ? " in " : "", current_kernel ? current_kernel->name : "");
  _exit(code);
}

template <class T> T& argument(u64* arguments, int index) { return *reinterpret_cast<T*>(arguments[index]); }

/** The next of `vprintf`'s values, each of which is aligned to its size. */
template <class T> T next(u64& address) {
  address = (address + sizeof(T) - 1) / sizeof(T) * sizeof(T) + sizeof(T);
  return reinterpret_cast<T*>(address)[-1];
}
}  // namespace

void run_grid(const Symbol* kernel, u64* arguments) {
  if (!stacks) stacks = mapped(0, MOST_THREADS * STACK_BYTES), mapped(SHARED_MEMORY, SHARED_BYTES);
  const Triple size = grid.ntid;
  current_kernel = kernel, current_arguments = arguments, threads = size.x * size.y * size.z;
  for (u32 index = 0; index < threads; index++)
    all[index].index = index, all[index].tid = {index % size.x, index / size.x % size.y, index / size.x / size.y};
  Triple& at = grid.ctaid;
  for (at.z = 0; at.z < grid.nctaid.z; at.z++)
    for (at.y = 0; at.y < grid.nctaid.y; at.y++)
      for (at.x = 0; at.x < grid.nctaid.x; at.x++) run_block();
  current_kernel = nullptr;
}

void give_way() { wait(READY, 0, 0); }
u32 meet(u32 mask, u64 value) { return wait(MEETING, mask, value); }
u32 converge(u32 site) { return wait(CONVERGING, site, 0); }

u32 barrier(u32 id, u32 count, u32 vote) {
  barriers[id].arrived++, barriers[id].wanted = count, barriers[id].votes += vote;
  return wait(AT_BARRIER, id, 0);
}

void end_thread() {
  running--;
  wait(ENDED, 0, 0);
  std::abort();
}

Space space_of(u64 address) {
  if (address - SHARED_MEMORY < SHARED_BYTES) return SHARED;
  return address - reinterpret_cast<u64>(stacks) < MOST_THREADS * STACK_BYTES ? LOCAL : GLOBAL;
}

u64 tick() {
  static u64 ticks;
  return ticks += 1000;
}

void fault(const char* what) { stop("the kernel stops", what, 1); }
void unsupported(const char* what) { stop("not supported", what, 77); }

void device_malloc(u64* arguments) {
  const u64 size = argument<u64>(arguments, 1);
  argument<void*>(arguments, 0) = size < LARGEST_ALLOCATION ? std::malloc(size) : nullptr;
}
void device___cuda_syscall_aligned_malloc(u64* arguments) {
  argument<void*>(arguments, 0) = std::aligned_alloc(argument<u64>(arguments, 2), argument<u64>(arguments, 1));
}
void device_free(u64* arguments) { std::free(argument<void*>(arguments, 0)); }
void device___assertfail(u64* arguments) { stop("assertion fails", argument<char*>(arguments, 0), 1); }

void device_vprintf(u64* arguments) {
  u64 values = argument<u64>(arguments, 2);
  argument<int>(arguments, 0) = 0;
  for (const char* at = argument<char*>(arguments, 1); *at;) {
    const size_t length = *at == '%' ? std::strspn(at + 1, "#+- .0123456789hlzjt") + 2 : std::strcspn(at, "%");
    const std::string part(at, strnlen(at, length));
    at += part.size();
    if (part[0] != '%' || part == "%%") std::fputs(part[0] == '%' ? "%" : part.c_str(), stdout);
    else if (std::strchr("aefgAEFG", part.back())) std::printf(part.c_str(), next<double>(values));
    else std::printf(part.c_str(), part.find_first_of("lzjtps") == std::string::npos ? next<u32>(values) : next<u64>(values));
  }
}
