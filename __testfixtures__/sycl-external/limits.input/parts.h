#pragma once
extern int counter;
constexpr int LIMIT = 3;
struct Shape { virtual float area() const { return 0; } };
int factorial(int n);
int counted();
int sum(int count, ...);
int elsewhere();
struct Ball { float volume() const; };
int ticket();
int front(), back();
