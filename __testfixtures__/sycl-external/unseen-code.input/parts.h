struct Cell { int value; int get() const; };
Cell operator+(Cell a, Cell b);
int named(int x);
int converted(int x);
int listed(int x);
int checked(int x);
int traced(int x);
int guarded(int x);
