#pragma once
float scale(float);
float shift(float);
struct Cell { float mass() const; };
