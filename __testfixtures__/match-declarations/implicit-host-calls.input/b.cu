#include "parts.h"
struct Scene { Lane lane; };
Scene* make() { return new Scene; }
int paint(Tint tint) { return tint(1); }
