#pragma once
#include "energy.h"
float energy(float m);
