struct Log {
  void put(const void* address);
  void put(const char* text);
};
void record(void* log, void* p, int n) { reinterpret_cast<Log*>(log)->put(static_cast<void*>(static_cast<char*>(p) + n)); }
int* at(void* p, int n) { return reinterpret_cast<int*>(static_cast<char*>(p) + n); }
