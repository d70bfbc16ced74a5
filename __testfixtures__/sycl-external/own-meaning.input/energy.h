#pragma once
float energy(float m);
