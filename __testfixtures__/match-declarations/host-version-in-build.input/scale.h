#pragma once
struct Scale {
  float apply(float) const;
  float by;
};
