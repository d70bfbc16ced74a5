namespace tile_static { constexpr int size = 64; }
int limit() { return tile_static::size; }
