extern "C" float damped(float speed) { return speed * 0.9f; }
