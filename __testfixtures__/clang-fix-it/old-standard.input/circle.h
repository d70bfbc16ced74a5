struct Circle { static const float pi = 3.14f; };
