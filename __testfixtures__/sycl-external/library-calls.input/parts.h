#pragma once
float median(float* p);
float jitter();
float total(float* p);
float stamp();
float plain(float* p);
float noise();
float power(float x);
