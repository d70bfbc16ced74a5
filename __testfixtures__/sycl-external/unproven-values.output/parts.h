#pragma once
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif
float turn(float x);
float amplify(float x);
float weigh(float x);
float shift(float x);
float flagged(float x);
float counted(float x);
float summed(float x);
float buffered(float x);
float hashed(float x);
float arc(float x);
float halved(float x);
float checked(float x);
SYCL_EXTERNAL float plain(float x);
float kahan(float x);
float chosen(float x);
float third(float x);
float fenced(float x);
float decibels(float x);
float scratched(float x);
float aliased(float x);
float unstored(float x);
