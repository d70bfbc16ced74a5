struct S{ virtual float area() const; };
