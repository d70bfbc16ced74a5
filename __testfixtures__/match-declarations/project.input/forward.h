#pragma once

int clamp(int value, const int limits[2]);
