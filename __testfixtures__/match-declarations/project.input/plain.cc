#include "forward.h"
#include "mesh.h"
int plain(mesh::Field<int> field) { return clamp(total(field), field.values); }
