#pragma once
float noise(float x);
