int scale_x(int);
