#ifdef __cpp_aligned_new
// Weak, so that the project's own forms in another unit win.
#define CLANGIFY_WEAK __attribute__((weak)) __device__

extern "C++" {
// clang's <new> would also define the plain forms for the device, which clash with a project's own.
namespace std { enum class align_val_t : __SIZE_TYPE__; }

// malloc aligns to 16 bytes, which leaves room to keep its pointer in front of the object.
CLANGIFY_WEAK void* operator new(__SIZE_TYPE__ size, std::align_val_t wanted) {
  __SIZE_TYPE__ alignment = (__SIZE_TYPE__)wanted < 16 ? 16 : (__SIZE_TYPE__)wanted;
  char* block = size + alignment < size ? nullptr : (char*)::malloc(size + alignment);
  if (!block) return block;
  void** object = (void**)(block + alignment - (__SIZE_TYPE__)block % alignment);
  object[-1] = block;
  return object;
}
CLANGIFY_WEAK void operator delete(void* object, std::align_val_t) noexcept {
  if (object) ::free(((void**)object)[-1]);
}
CLANGIFY_WEAK void* operator new[](__SIZE_TYPE__ size, std::align_val_t wanted) { return ::operator new(size, wanted); }
CLANGIFY_WEAK void operator delete[](void* object, std::align_val_t wanted) noexcept { ::operator delete(object, wanted); }
CLANGIFY_WEAK void operator delete(void* object, __SIZE_TYPE__, std::align_val_t wanted) noexcept { ::operator delete(object, wanted); }
CLANGIFY_WEAK void operator delete[](void* object, __SIZE_TYPE__, std::align_val_t wanted) noexcept { ::operator delete[](object, wanted); }
}

#undef CLANGIFY_WEAK
#endif
