#pragma once
int score(int);
