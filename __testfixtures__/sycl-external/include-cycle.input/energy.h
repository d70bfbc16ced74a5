#pragma once
#include "body.h"
float energy(float m);
