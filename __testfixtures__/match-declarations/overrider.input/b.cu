#include "s.h"
struct C:S{ float area() const override {return 2;} };
S* mk(){return new C;}
