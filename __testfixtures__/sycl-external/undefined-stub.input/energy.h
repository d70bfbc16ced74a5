#pragma once
#include "mass.h"
float energy(float m);
