namespace v { typedef float arg;
#include "impl.h"
}
namespace q { typedef float* arg;
#include "impl.h"
}
