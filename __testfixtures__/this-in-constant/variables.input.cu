template <class Key, class Value> struct Table {
  static constexpr auto has_payload = sizeof(Value) > sizeof(Key);
  enum { slots = 4 };
  __device__ int width() const {
    static_assert(this->slots > 0);
    int sizes[this->slots + this->has_payload] = {2};
    if constexpr (this->has_payload) return sizes[0];
    else return 1;
  }
};
__global__ void measure(Table<int, long>* table, int* p) { *p = table->width(); }
