struct Slot { void* p; int size; };
void* skip(void* p, void* q, Slot* slot, const int* sizes, int i) {
  p += (p = q, 4);
  slot->p += (slot++)->size;
  void*& same = q;
  q += (same = p, 4);
  return q;
}
void* next(void* p, Slot* slot, const int* sizes, int i) {
  p += sizes[i++];
  slot->p += sizes[i++];
  return p;
}
