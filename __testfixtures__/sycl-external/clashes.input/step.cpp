static const float time = 2;
float step(float v) { return v * time; }
