#pragma once
float damp(float x);
