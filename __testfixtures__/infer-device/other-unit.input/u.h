#pragma once
int hash(int);
