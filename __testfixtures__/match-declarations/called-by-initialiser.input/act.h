float act(float x);
