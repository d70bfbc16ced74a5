struct Grid{float*d; float at(int);};
