struct Normal {
  struct Settings {
    float mean;
    friend __host__ __device__ bool operator==(const Settings& a, const Settings& b) { return a.mean == b.mean; }
  };
};
struct Discrete {
  class Settings {
    int count;
    friend bool operator==(const Settings&, const Settings&);
  };
};
inline bool operator==(const Discrete::Settings& a, const Discrete::Settings& b) { return a.count == b.count; }
