namespace hash { inline unsigned mix(int a) { unsigned w[2] = {a, 1}; return w[0] ^ w[1]; } }
