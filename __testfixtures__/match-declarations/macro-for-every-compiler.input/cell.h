#pragma once
#define DEVICE __device__
struct Cell {
  int value;
  int get() const;
};
