#pragma once
float median(float* p);
float jitter();
float total(float* p);
float stamp();
float plain(float* p);
