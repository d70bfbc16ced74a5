#include "node.h"
float measure(node n) { return n.length(); }
