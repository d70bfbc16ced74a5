enum Order { LITTLE_ENDIAN, BIG_ENDIAN };
float order(float x) { return x; }
