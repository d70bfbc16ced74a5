inline int device() { return 0; }
