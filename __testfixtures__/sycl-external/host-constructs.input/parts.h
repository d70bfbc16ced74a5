#pragma once
float energy(float m);
unsigned long mix(unsigned long a);
float sum(int n);
float padded(int n);
