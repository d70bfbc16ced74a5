#pragma once
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif
float seed();
float pick(int i);
float jitter();
float twice(float x);
float locked(float x);
float checked(float x);
float flagged(float x);
float turn(float x);
float rounded(float x);
float mapped(struct Table* t);
float hooked(struct Table* t);
SYCL_EXTERNAL float plain(float* p);
struct Mesh;
float assigned(Mesh* to, const Mesh* from);
float named(const Mesh* mesh);
template <class T> T halved(T x);
float traced(float x);
SYCL_EXTERNAL float weighed(const Mesh* mesh);
float squared(float x);
