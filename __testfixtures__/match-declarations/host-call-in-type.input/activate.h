float activate(float x);
