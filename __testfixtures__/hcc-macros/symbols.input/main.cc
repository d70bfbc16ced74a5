#include "api.h"
#include "block.h"
#include "state.h"
int fallback();
int main() { return start() + stop() + fallback(); }
