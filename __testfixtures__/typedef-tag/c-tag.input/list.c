#include "node.h"
struct node { node value; struct node* next; };
#include <getopt.h>
enum Color { RED };
