#include <cstdlib>
#include "length.h"
float rounded(float value) { return int(value); }
Length::Length(float value) : value(rounded(value)) {}
Length::Length(const char* text, int size) : value(std::atof(text + size)) {}
float middle(Length a, Length b) { Span span{a, b}; return (span.from.value + span.to.value) / 2; }
