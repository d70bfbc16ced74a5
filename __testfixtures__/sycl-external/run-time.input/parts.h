#pragma once
float area(float r);
int parse(const char* s);
