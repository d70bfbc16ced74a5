struct Arena { void* top; };
struct Locked { Arena* operator->(); };
Arena* current();
#define CURRENT current()
void locked(Locked arena) { arena->top += 8; }
void hidden() { CURRENT->top += 8; }
void plain(Arena* arena) { arena->top = static_cast<char*>(arena->top) + 8; }
void shared(Arena& arena) {
#ifdef _OPENMP
#pragma omp atomic
#endif
  arena.top += 8;
}
