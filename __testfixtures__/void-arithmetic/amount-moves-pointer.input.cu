#include <string.h>
int readLength(void** cursor);
int takeLength(void*& cursor);
int peekLength(const void* cursor);

void* byAddress(void* p) { return p += readLength(&p); }
void* byReference(void* p) { return p += takeLength(p); }
void* byValue(void* p) { return p += peekLength(p); }

struct Reader {
  void* at;
  int header();
  void skip() { at += header(); }
  void pass(const char* text) { at += strlen(text); }
};
