#include "node.h"
struct node { node value; struct node* next; };
