#pragma once
struct Length {
  Length(float value);
  Length(const char* text, int size);
  float value;
};
struct Metres : Length { using Length::Length; };
struct Span { Length from, to; };
float rounded(float value);
float middle(Length a, Length b);
