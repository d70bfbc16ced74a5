#include "v.h"
float V::n() const {return 1;}
