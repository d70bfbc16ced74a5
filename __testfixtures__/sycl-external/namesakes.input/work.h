#pragma once
int roll(int n);
int stamp(int n);
int seed(int n);
int twice(int n);
int thrice(int n);
int square(int n);
