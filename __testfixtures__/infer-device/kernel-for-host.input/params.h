namespace raster { struct Params { int size; }; }
