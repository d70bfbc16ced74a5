namespace units { const float time = 2; }
using namespace units;
float opened(float x) { return x; }
