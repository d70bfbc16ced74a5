int third(int x);
