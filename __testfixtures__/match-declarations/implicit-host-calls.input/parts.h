#pragma once
struct Lane { Lane(); int id; };
struct Tint { int operator()(int i) const; };
