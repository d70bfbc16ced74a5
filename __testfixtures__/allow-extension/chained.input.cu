bool fits(int size) { return 0 < size <= 25; }
