static int random() { return 4; }
float noise(float x) { return x; }
