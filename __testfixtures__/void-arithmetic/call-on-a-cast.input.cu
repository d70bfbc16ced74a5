struct Log {
  void put(const void* address);
  void put(const char* text);
};
void record(void* log, void* p, int n) { reinterpret_cast<Log*>(log)->put(p + n); }
int* at(void* p, int n) { return reinterpret_cast<int*>(p + n); }
