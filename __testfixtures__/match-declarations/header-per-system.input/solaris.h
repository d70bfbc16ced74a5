#pragma once
int upper(int c);
