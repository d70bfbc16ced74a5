struct Node;
template <int Step> __device__ int next(Node* node) { return node->value + Step; }
template <class T> __device__ auto weigh(T* item, int) -> decltype(item->value) { return item->value; }
template <class T> __device__ int weigh(T* item, long) { return -1; }
__device__ int weight(Node* node) { return weigh(node, 0); }
struct Node { int value; };
