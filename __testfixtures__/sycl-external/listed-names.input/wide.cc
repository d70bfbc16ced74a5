typedef long long int64_t;
float wide(float x) { return x; }
