#pragma once
float square(float x);
float scale(float x);
float boxed(float x);
