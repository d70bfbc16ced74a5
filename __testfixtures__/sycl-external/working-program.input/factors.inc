float factor = 2;
