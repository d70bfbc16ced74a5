float lerp3(float);
