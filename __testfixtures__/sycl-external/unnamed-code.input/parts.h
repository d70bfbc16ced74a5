#pragma once
float found(float* p);
float divided(float* p);
float chosen(float* p);
float tried(float* p);
float captured(float* p);
float copied(float* p);
float listed(float* p);
float released(float* p);
float pointed(float* p);
float cached(float* p);
