namespace hash { inline unsigned mix(int a) { unsigned w[2] = {static_cast<unsigned int>(a), 1}; return w[0] ^ w[1]; } }
