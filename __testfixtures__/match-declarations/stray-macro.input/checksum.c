#define local static
local int sum(int a, int b) { return a + b; }
